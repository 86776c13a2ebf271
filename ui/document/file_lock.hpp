// Keeps two writers of one study file from replacing each other's work.
#pragma once

#include <QLockFile>
#include <filesystem>
#include <optional>
#include <string>

namespace descent {

/// While a FileLock exists, no other process of this program can save to the file.
class FileLock {
public:
    /// Throws FileError if another process holds the lock.
    explicit FileLock(std::filesystem::path path);

    /// Returns the hash of the file's contents, or nothing if the file is missing or empty.
    [[nodiscard]] std::optional<std::size_t> fingerprint() const;
    /// Replaces the file's contents, and returns their hash. Throws FileError.
    std::size_t write(const std::string& text);

private:
    std::filesystem::path path_;
    std::optional<QLockFile> lock_;
};

}  // namespace descent
