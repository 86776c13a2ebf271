#include "ui/document/recovery.hpp"

#include <QDir>
#include <QStandardPaths>
#include <QUuid>

#include "core/base/system/files.hpp"
#include "core/io/data_records.hpp"

namespace descent {
namespace {

constexpr std::size_t mostKeptRows = 50000;

QDir recoveryFolder() {
    const QString path = QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/recovery";
    QDir().mkpath(path);
    return path;
}

/// Fills in missing titles, because read_lesson refuses a lesson that lacks one.
Lesson withTitles(Lesson lesson) {
    if (lesson.title.empty()) lesson.title = "Untitled";
    for (LessonStep& step : lesson.steps) {
        if (step.title.empty()) step.title = "Untitled";
    }
    return lesson;
}

}  // namespace

Recovery::Recovery(Document& document, Computation& computation)
    : document_(document),
      computation_(computation),
      path_(recoveryFolder().filePath(QUuid::createUuid().toString(QUuid::Id128) + ".json")),
      lock_(path_ + ".lock") {
    timer_.setSingleShot(true);
    timer_.setInterval(1000);
    connect(&timer_, &QTimer::timeout, this, &Recovery::write);
    const auto soon = [this] {
        // An untouched preset is worth keeping only if it takes long to compute.
        const bool worthKeeping =
            document_.history().count() > 0 || lock_.isLocked() || computation_.progress().seconds_left > 20;
        if (!timer_.isActive() && worthKeeping) timer_.start();
    };
    connect(&document, &Document::changed, this, soon);
    connect(&computation, &Computation::updated, this, soon);
    connect(&document, &Document::settingAside, this, &Recovery::write);
}

void Recovery::keepLesson(std::optional<Lesson> lesson) {
    if (lesson == lesson_) return;
    lesson_ = std::move(lesson);
    lessonChanged_ = true;
    if (!timer_.isActive()) timer_.start();
}

void Recovery::write() {
    if (path_.isEmpty() || !(lock_.isLocked() || lock_.tryLock())) return;
    if (std::exchange(lessonChanged_, false)) {
        writeSoon(lessonTask_, lessonBeside(path_), [lesson = lesson_](const std::string& path) {
            return lesson ? lesson_text(withTitles(*lesson), path) : std::string();
        });
    }
    if (document_.setAside()) return;  // The study on show is only a preview of the lesson.
    const bool withRows = computation_.current() && computation_.results().rows.size() <= mostKeptRows;
    writeSoon(
        studyTask_, path_,
        [study = document_.study(), results = withRows ? computation_.results() : Results{}](const std::string& path) {
            return study_text(with_data_recorded(study, path, results.plan.get()), results);
        });
}

void Recovery::writeSoon(BackgroundTask& task, const QString& path,
                         std::function<std::string(const std::string& path)> text) {
    task.start([path, text = std::move(text), writing = writing_](const std::stop_token& stop,
                                                                  const BackgroundTask::Deliver&) {
        const std::string bytes = text(path.toStdString());
        const std::scoped_lock lock(*writing);
        if (stop.stop_requested()) return;
        if (bytes.empty()) {
            QFile::remove(path);
        } else {
            write_file(path.toStdString(), bytes);
        }
    });
}

void Recovery::discard() {
    studyTask_.cancel();
    lessonTask_.cancel();
    const std::scoped_lock lock(*writing_);
    if (!path_.isEmpty()) remove(std::exchange(path_, {}));
    lock_.unlock();
}

void Recovery::remove(const QString& path) {
    QFile::remove(lessonBeside(path));
    QFile::remove(path);
}

QString Recovery::abandoned() {
    for (const QFileInfo& file : recoveryFolder().entryInfoList({"*.json"}, QDir::Files, QDir::Time)) {
        QLockFile lock(file.filePath() + ".lock");
        lock.setStaleLockTime(0);  // Age alone does not make a lock stale; a dead owner does.
        if (lock.tryLock()) return file.filePath();
    }
    return {};
}

}  // namespace descent
