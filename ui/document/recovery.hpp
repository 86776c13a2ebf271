// Keeps a copy of the window's study and lesson on disk, to be restored after a crash.
#pragma once

#include <QLockFile>
#include <mutex>

#include "core/lessons/lesson.hpp"
#include "ui/document/computation.hpp"

namespace descent {

/// Each window writes a recovery file of its own, and holds a lock on it. A file whose lock has no living owner was
/// left by a crash.
class Recovery : public QObject {
public:
    Recovery(Document& document, Computation& computation);
    ~Recovery() override { discard(); }

    /// Sets the lesson to keep: the one that is being written while it has unsaved changes, and otherwise none.
    void keepLesson(std::optional<Lesson> lesson);
    /// Removes this window's files, and writes no more. Call it when the window closes normally.
    void discard();
    /// Returns the newest recovery file that a crash left, or an empty string.
    static QString abandoned();
    /// Returns the path of the lesson that goes with a recovery file. It exists only if a lesson was kept.
    static QString lessonBeside(const QString& path) { return path + ".lesson"; }
    /// Removes a recovery file and its lesson.
    static void remove(const QString& path);

private:
    void write();
    /// Calls `text` and writes its result to the path, both in the background. An empty result removes the file.
    void writeSoon(BackgroundTask& task, const QString& path, std::function<std::string(const std::string& path)> text);

    Document& document_;
    Computation& computation_;
    QString path_;
    QLockFile lock_;
    QTimer timer_;
    std::optional<Lesson> lesson_;
    bool lessonChanged_ = false;
    BackgroundTask studyTask_;
    BackgroundTask lessonTask_;
    std::shared_ptr<std::mutex> writing_ = std::make_shared<std::mutex>();
};

}  // namespace descent
