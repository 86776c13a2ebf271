// The calls beneath files.cpp and machine.cpp that each kind of system makes in its own way, in posix/ and windows/.
#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string_view>

namespace descent::native {

// These treat bytes as they are, and a negative or false result leaves its reason in errno.

enum class Access { read, write, create };
constexpr int standard_input = 0;

/// `create` fails if the file exists, and `write` if it does not.
int open(const std::filesystem::path& path, Access access);
std::ptrdiff_t read(int descriptor, std::span<char> buffer);
std::ptrdiff_t write(int descriptor, std::string_view bytes);
/// Waits until all is on the disk.
bool sync(int descriptor);
void close(int descriptor);
bool may_write(const std::filesystem::path& path);

/// In bytes.
double installed_memory();
/// What the limits on this process leave, in bytes; infinite without any.
double address_space_left();
/// Those that this process may run on.
int allowed_cores();

}  // namespace descent::native
