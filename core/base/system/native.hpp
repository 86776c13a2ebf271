// The system calls that files.cpp and machine.cpp need. They are implemented twice, in posix/ and in windows/.
#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string_view>

namespace descent::native {

// The file functions work in binary mode. After a negative or false result, errno has the reason.

enum class Access { read, write, create };
constexpr int standard_input = 0;

/// Returns a descriptor. Access::create fails if the file exists, and Access::write if it does not.
int open(const std::filesystem::path& path, Access access);
std::ptrdiff_t read(int descriptor, std::span<char> buffer);
std::ptrdiff_t write(int descriptor, std::string_view bytes);
/// Waits until everything written is on the disk.
bool sync(int descriptor);
void close(int descriptor);
bool may_write(const std::filesystem::path& path);

/// Returns the size of the RAM in bytes.
double installed_memory();
/// Returns the bytes that this process's resource limits still leave, or infinity if there are no limits.
double address_space_left();
/// Returns how many cores this process may run on.
int allowed_cores();

}  // namespace descent::native
