// The Lessons menu: opening lessons, writing and saving one's own, and making handouts.
#pragma once

#include <QMenu>

#include "ui/export/handout.hpp"
#include "ui/lessons/lesson_editor.hpp"
#include "ui/window/lesson_session.hpp"

namespace descent {

class LessonCommands : public QObject {
    Q_OBJECT

public:
    LessonCommands(QWidget& window, Document& document, FileCommands& files, LessonSession& session, Runner& runner);

    LessonDraft& draft() { return draft_; }
    /// Adds the lesson commands to the menu and the window. Returns a new sidebar page for writing a lesson.
    LessonEditor* fill(QMenu& menu);

    /// Starts the lesson. If it came from a file, that file is listed in the Lessons menu from then on.
    void start(const Lesson& lesson, const QString& path = {});
    void open(const QString& path);
    /// Loads a lesson that a crash left into the editor. Returns false if that fails or the user cancels, and true if
    /// it succeeds or the file does not exist.
    bool restore(const QString& path);
    /// Saves the lesson that is being written. It asks for a file name if `ask` is set or the lesson has none.
    bool save(bool ask);
    bool saveTo(const QString& path);
    void writeHandoutTo(const QString& path, Answers answers);
    /// Offers to save the lesson that is being written, if it has changes. Returns false if the user cancels.
    bool mayDiscard();

signals:
    /// The window should show the lesson editor.
    void writing();

private:
    QAction* add(QMenu* menu, const QString& name, const QString& text, const QString& help,
                 const std::function<void()>& act);
    void listOwnLessons(QMenu& menu, QAction* before);
    void editRunning();
    void showStep();
    void askForHandout();

    QWidget& window_;
    Document& document_;
    FileCommands& files_;
    LessonSession& session_;
    Runner& runner_;
    LessonDraft draft_;
    /// The file of the lesson that was opened last. Empty if that lesson is built in.
    QString openedPath_;
    /// The hashes of that file and of the draft's file, as this window last read or wrote them.
    std::optional<std::size_t> openedFingerprint_;
    std::optional<std::size_t> draftFingerprint_;
    QList<QAction*> ownLessonActions_;
};

}  // namespace descent
