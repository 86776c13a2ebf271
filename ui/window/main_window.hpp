// The window. It only wires the parts together; its menus are in main_menus.cpp, its saved layout in
// main_session.cpp, and its handling of dropped files in main_drops.cpp.
#pragma once

#include <QMainWindow>
#include <QSplitter>
#include <QUndoGroup>

#include "ui/document/recovery.hpp"
#include "ui/window/data_commands.hpp"
#include "ui/window/file_commands.hpp"
#include "ui/window/lesson_commands.hpp"

namespace descent {

class Banner;
class Composer;
class Sidebar;

class MainWindow : public QMainWindow {
    Q_OBJECT
public:
    /// `path` is the file that the study came from, if any.
    MainWindow(Runner& runner, const StudyFile& file, const QString& path = {});
    ~MainWindow() override;

    /// Restores the saved layout and starts crash recovery. It offers to restore what a crash left, or on the first
    /// start offers the first lesson. Screenshots and most tests do not call it.
    void restoreSession();
    /// Whether all computing has ended and its results have been drawn.
    [[nodiscard]] bool settled() const;

    Document& document() { return document_; }
    Computation& computation() { return computation_; }
    FileCommands& files() { return files_; }
    LessonCommands& lessons() { return lessons_; }
    [[nodiscard]] StudyPlot& plot() const { return views_->plot(); }
    [[nodiscard]] Composer& composer() const { return *composer_; }
    [[nodiscard]] Inspector& inspector() const { return views_->inspector(); }

protected:
    void closeEvent(QCloseEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dragMoveEvent(QDragMoveEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void layOut();
    void connectParts();
    /// Adds an action with that object name to the window, and to the menu unless that is null.
    QAction* command(QMenu* menu, const QString& name, const QString& text, const QString& help,
                     const QList<QKeySequence>& keys, const std::function<void()>& act);
    /// Adds a checkable action. `act` receives its new state, also when the program changes that.
    QAction* toggle(QMenu* menu, const QString& name, const QString& text, const QString& help,
                    const QList<QKeySequence>& keys, const std::function<void(bool)>& act);
    void addFileMenu();
    void addEditMenu();
    void addPresetMenu();
    void addLessonMenu();
    void addViewMenu();
    void addFigureMenu();
    void addHelpMenu();
    void addToolBar();
    [[nodiscard]] QAction* action(const QString& name) const;

    void followDocument();
    void followViewArea();
    void followLessonSession();
    [[nodiscard]] bool writingLesson() { return editor_->isVisible() && lessons_.draft().step() != nullptr; }
    void openSoon(const QStringList& paths);
    void openGallery();
    void exportFigure();
    void present(bool on);
    void restyle();
    void restyleViews();

    Document document_;
    Computation computation_;
    FileCommands files_;
    DataCommands data_;
    std::optional<Recovery> recovery_;
    ViewArea* views_;
    Sidebar* sidebar_;
    LessonSession session_;
    LessonCommands lessons_;
    /// Undo takes back an edit of the study or of the lesson, whichever was edited last.
    QUndoGroup histories_;
    QAction* play_;
    Banner* problem_;
    Banner* offer_;
    QWidget* sweepBar_;
    Composer* composer_;
    QSplitter* splitter_;
    LessonEditor* editor_ = nullptr;
    QToolButton* leavePresentation_ = nullptr;
    QToolBar* toolBar_ = nullptr;
    QString shownError_;
    /// The saved rows for which the user has already been told why they are computed again.
    std::weak_ptr<const RowStore> explainedRows_;
    std::string large_;
    const LessonStep* step_ = nullptr;
    QByteArray splitterBeforePresenting_;
};

}  // namespace descent
