#include "ui/document/recovery.hpp"

#include <QDir>
#include <QStandardPaths>
#include <QUuid>

#include "core/study/data_records.hpp"
#include "core/system/files.hpp"

namespace descent {
namespace {

constexpr std::size_t mostKeptRows = 50000;

QDir folder() {
    const QString path = QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/recovery";
    QDir().mkpath(path);
    return path;
}

}  // namespace

Recovery::Recovery(Document& document, Computation& computation)
    : document_(document),
      computation_(computation),
      path_(folder().filePath(QUuid::createUuid().toString(QUuid::Id128) + ".json")),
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
}

void Recovery::write() {
    if (path_.isEmpty() || !(lock_.isLocked() || lock_.tryLock())) return;
    const bool withRows = computation_.current() && computation_.results().rows.size() <= mostKeptRows;
    chore_.start([study = document_.study(), results = withRows ? computation_.results() : Results{},
                  path = path_.toStdString(), writing = writing_](const std::stop_token& stop, const Chore::Deliver&) {
        const std::string text = study_text(with_data_recorded(study, path), results);
        const std::scoped_lock lock(*writing);
        if (!stop.stop_requested()) write_file(path, text);
    });
}

void Recovery::discard() {
    chore_.cancel();
    const std::scoped_lock lock(*writing_);
    if (!path_.isEmpty()) QFile::remove(std::exchange(path_, {}));
    lock_.unlock();
}

QString Recovery::abandoned() {
    for (const QFileInfo& file : folder().entryInfoList({"*.json"}, QDir::Files, QDir::Time)) {
        QLockFile lock(file.filePath() + ".lock");
        lock.setStaleLockTime(0);  // Age alone does not make a lock stale; a dead owner does.
        if (lock.tryLock()) return file.filePath();
    }
    return {};
}

}  // namespace descent
