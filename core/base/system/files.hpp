// Whole files in and out. A failed write leaves the old file as it was.
#pragma once

#include <filesystem>
#include <string>

namespace descent {

constexpr std::size_t largest_file = std::size_t{256} << 20;

/// The file that writing to this path makes or replaces, through any links.
std::filesystem::path final_target(const std::filesystem::path& path);
/// Whether writing to one would replace the other, which need not exist yet.
bool same_file(const std::filesystem::path& a, const std::filesystem::path& b);
/// Throws the InputError for such a pair.
[[noreturn]] void refuse_overwriting(const std::filesystem::path& path);

/// Throws FileError, or InputError if it is larger than the limit.
std::string read_file(const std::filesystem::path& path, std::size_t limit = largest_file);
std::string read_standard_input();

/// Writes beside the target, syncs and renames. A device or pipe is written directly. Throws FileError.
void write_file(const std::filesystem::path& path, std::string_view bytes);

/// Throws the FileError that writing would, where that can be told beforehand: better before hours of work than after.
void require_writable(const std::filesystem::path& path);

}  // namespace descent
