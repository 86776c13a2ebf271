// Reads and writes whole files. A failed write leaves the old file as it was.
#pragma once

#include <filesystem>
#include <string>

namespace descent {

constexpr std::size_t largest_file = std::size_t{256} << 20;

/// Returns the file that writing to this path would create or replace, after following any symbolic links.
std::filesystem::path final_target(const std::filesystem::path& path);
/// Whether writing to one path would replace the file at the other. The files need not exist yet.
bool same_file(const std::filesystem::path& a, const std::filesystem::path& b);
/// Throws the InputError for a path that was given for two purposes, as found by same_file.
[[noreturn]] void refuse_overwriting(const std::filesystem::path& path);

/// Throws FileError if the file cannot be read, and InputError if it has more than `limit` bytes.
std::string read_file(const std::filesystem::path& path, std::size_t limit = largest_file);
std::string read_standard_input();

/// Writes a temporary file beside the target, syncs it, and renames it to the target. A device or pipe is written
/// directly. Throws FileError.
void write_file(const std::filesystem::path& path, std::string_view bytes);

/// Throws the FileError that write_file would throw, as far as that can be known in advance. Call it before a long
/// computation, so that a wrong path does not waste hours.
void require_writable(const std::filesystem::path& path);

}  // namespace descent
