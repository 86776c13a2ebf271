// Keeps two writers of one study file from replacing each other's work.
#pragma once

#include <QLockFile>
#include <filesystem>
#include <optional>
#include <string>

namespace descent {

/// While it lives, no other process of this program saves to the file.
class FileLock {
public:
    /// Throws FileError if another holds the claim.
    explicit FileLock(std::filesystem::path path);

    /// Of the file's contents; none if there is no such file, or if it is empty.
    [[nodiscard]] std::optional<std::size_t> fingerprint() const;
    /// Returns the new fingerprint. Throws FileError.
    std::size_t write(const std::string& text);

private:
    std::filesystem::path path_;
    std::optional<QLockFile> lock_;
};

}  // namespace descent
