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
    /// Adds its commands to the menu and to the window, and makes the page on which a lesson is written.
    LessonEditor* fill(QMenu& menu);

    /// A lesson from a file joins the menu.
    void start(const Lesson& lesson, const QString& path = {});
    void open(const QString& path);
    /// Makes what a crash left, if that file exists, the lesson that is being written. False if it could not.
    bool restore(const QString& path);
    /// The lesson that is being written. It asks where, if it must or is told to.
    bool save(bool ask);
    bool saveTo(const QString& path);
    void writeHandoutTo(const QString& path, Answers answers);
    /// Asks about the lesson that is being written; false if the user cancels.
    bool mayDiscard();

signals:
    /// The page on which the lesson is written should be seen.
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
    /// Of the lesson that was opened last; empty if that is built in.
    QString openedPath_;
    /// Of that file and of the draft's, as they were last read or written here.
    std::optional<std::size_t> openedFingerprint_;
    std::optional<std::size_t> draftFingerprint_;
    QList<QAction*> ownLessonActions_;
};

}  // namespace descent
