#include "core/base/system/native.hpp"

#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#include <windows.h>

#include <algorithm>
#include <cmath>
#include <thread>

namespace descent::native {

int open(const std::filesystem::path& path, Access access) {
    const int flags = access == Access::read    ? _O_RDONLY
                      : access == Access::write ? _O_WRONLY
                                                : _O_WRONLY | _O_CREAT | _O_EXCL;
    return _wopen(path.c_str(), flags | _O_BINARY | _O_NOINHERIT, _S_IREAD | _S_IWRITE);
}

std::ptrdiff_t read(int descriptor, std::span<char> buffer) {
    return _read(descriptor, buffer.data(), static_cast<unsigned>(buffer.size()));
}

std::ptrdiff_t write(int descriptor, std::string_view bytes) {
    return _write(descriptor, bytes.data(), static_cast<unsigned>(std::min<std::size_t>(bytes.size(), 1U << 30U)));
}

bool sync(int descriptor) {
    return _commit(descriptor) == 0;
}

void close(int descriptor) {
    _close(descriptor);
}

bool may_write(const std::filesystem::path& path) {
    constexpr int writing = 2;
    return _waccess(path.c_str(), writing) == 0;
}

double installed_memory() {
    MEMORYSTATUSEX memory{.dwLength = sizeof memory};
    return GlobalMemoryStatusEx(&memory) != 0 ? static_cast<double>(memory.ullTotalPhys) : INFINITY;
}

double address_space_left() {
    return INFINITY;
}

int allowed_cores() {
    return static_cast<int>(std::thread::hardware_concurrency());
}

}  // namespace descent::native
