// Whole files in and out. A failed write leaves the old file as it was.
#pragma once

#include <filesystem>
#include <string>

namespace descent {

constexpr std::size_t largest_file = std::size_t{256} << 20;

/// Throws FileError, or InputError if it is larger than the limit.
std::string read_file(const std::filesystem::path& path);

/// Writes beside the target, syncs and renames. A device or pipe is written directly. Throws FileError.
void write_file(const std::filesystem::path& path, std::string_view bytes);

/// Throws the FileError that writing would, where that can be told beforehand: better before hours of work than after.
void require_writable(const std::filesystem::path& path);

}  // namespace descent
