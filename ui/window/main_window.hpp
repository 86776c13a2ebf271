// The window. It only wires the parts together; its menus are in main_menus.cpp.
#pragma once

#include <QLabel>
#include <QMainWindow>
#include <QSplitter>

#include "core/lessons/lesson.hpp"
#include "ui/document/recovery.hpp"
#include "ui/window/data_commands.hpp"
#include "ui/window/file_commands.hpp"

namespace descent {

class Banner;
class Composer;
class Inspector;
class Sidebar;
class StudyPlot;

class MainWindow : public QMainWindow {
    Q_OBJECT
public:
    /// `path` is the file that the study came from, if any.
    MainWindow(Runner& runner, const StudyFile& file, const QString& path = {});
    ~MainWindow() override;

    /// For a real start: restores the layout, and offers what a crash left or else the first lesson.
    void greet();
    void startLesson(const Lesson& lesson);
    /// Nothing is being computed, and all that was has been drawn.
    [[nodiscard]] bool settled() const;

    Document& document() { return document_; }
    Computation& computation() { return computation_; }
    FileCommands& files() { return files_; }
    [[nodiscard]] StudyPlot& plot() const { return *plot_; }
    [[nodiscard]] Composer& composer() const { return *composer_; }
    [[nodiscard]] Inspector& inspector() const { return *inspector_; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void layOut();
    void connectParts();
    QAction* command(QMenu* menu, const QString& name, const QString& text, const QString& help,
                     const QList<QKeySequence>& keys, const std::function<void(bool)>& act, bool checkable = false);
    void addFileMenu();
    void addEditMenu();
    void addCatalogueMenus();
    void addViewMenu();
    void addFigureMenu();
    void addHelpMenu();
    void addToolBar();
    [[nodiscard]] QAction* action(const QString& name) const;

    void followDocument();
    /// If the splitter has hidden it.
    void revealPlot();
    void enlargeInspector(bool on);
    void followLesson();
    void openLessonNamed(const QString& nameOrPath);
    void exportFigure();
    void play(bool on);
    void present(bool on);
    void restyle();

    Document document_;
    Computation computation_;
    FileCommands files_;
    DataCommands data_;
    std::optional<Recovery> recovery_;
    QAction* play_;
    QAction* enlarge_;
    QTimer player_;
    Sidebar* sidebar_;
    StudyPlot* plot_;
    Inspector* inspector_ = nullptr;
    Banner* problem_;
    Banner* offer_;
    QWidget* sweepBar_;
    QLabel* description_;
    Composer* composer_;
    QSplitter* across_;
    QSplitter* down_;
    QToolBar* toolBar_ = nullptr;
    QString shownError_;
    std::shared_ptr<const Study> lessonStudy_;
    QByteArray acrossBeforePresenting_;
};

}  // namespace descent
