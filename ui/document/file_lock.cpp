#include "ui/document/file_lock.hpp"

#include "core/base/errors.hpp"
#include "core/base/system/files.hpp"
#include "core/base/system/process.hpp"
#include "core/io/study_file.hpp"
#include "ui/text.hpp"

namespace descent {

FileLock::FileLock(std::filesystem::path path) : path_(std::move(path)) {
    require_writable(path_);
    if (is_device_or_pipe(path_)) return;
    const std::filesystem::path target = final_target(path_);
    const std::filesystem::path lockPath = target.parent_path() / ("." + target.filename().string() + ".lock");
    lock_.emplace(qt(lockPath.string()));
    // Qt removes an old lock file only if no process holds the operating system's lock on it. So this age need only
    // cover the moment between creating the file and locking it. A short age also frees the lock of a cluster job that
    // was killed on another node, or whose process id is in use again.
    lock_->setStaleLockTime(1000);
    if (lock_->tryLock() || lock_->error() != QLockFile::LockFailedError) return;
    throw FileError("another Descent Lab is saving to " + path_.string() +
                    ": give each shard a file of its own, or wait for it to end. If none is running, remove " +
                    lockPath.string());
}

std::optional<std::size_t> FileLock::fingerprint() const {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(path_, ignored) || std::filesystem::is_empty(path_, ignored))
        return std::nullopt;
    return fingerprint_of(read_file(path_));
}

std::size_t FileLock::write(const std::string& text) {
    write_file(path_, text);
    return fingerprint_of(text);
}

}  // namespace descent
