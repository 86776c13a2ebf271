// A copy of the window's state that outlives a crash.
#pragma once

#include <QLockFile>
#include <mutex>

#include "core/lessons/lesson.hpp"
#include "ui/document/computation.hpp"

namespace descent {

/// Each window keeps a file of its own beside a lock. A file whose lock is stale was left by a crash.
class Recovery : public QObject {
public:
    Recovery(Document& document, Computation& computation);
    ~Recovery() override { discard(); }

    /// The lesson that is being written, while it has unsaved changes.
    void keepLesson(std::optional<Lesson> lesson);
    /// Removes this window's files for good: the window is closing in good order.
    void discard();
    /// The newest file that a crash left; empty if there is none.
    static QString abandoned();
    /// Where the lesson that goes with that file is, if there was one.
    static QString lessonBeside(const QString& path) { return path + ".lesson"; }
    /// That file and its lesson.
    static void remove(const QString& path);

private:
    void write();
    /// Makes the text and writes it in the background. An empty text removes the file.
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
