#include "core/base/system/native.hpp"

#include <fcntl.h>
#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <fstream>
#include <thread>

namespace descent::native {
namespace {

double page_bytes() {
    return static_cast<double>(sysconf(_SC_PAGESIZE));
}

}  // namespace

int open(const std::filesystem::path& path, Access access) {
    const int flags = access == Access::read    ? O_RDONLY
                      : access == Access::write ? O_WRONLY
                                                : O_WRONLY | O_CREAT | O_EXCL;
    return ::open(path.c_str(), flags | O_CLOEXEC, 0666);
}

std::ptrdiff_t read(int descriptor, std::span<char> buffer) {
    return ::read(descriptor, buffer.data(), buffer.size());
}

std::ptrdiff_t write(int descriptor, std::string_view bytes) {
    return ::write(descriptor, bytes.data(), bytes.size());
}

bool sync(int descriptor) {
    return ::fsync(descriptor) == 0;
}

void close(int descriptor) {
    ::close(descriptor);
}

bool may_write(const std::filesystem::path& path) {
    return ::access(path.c_str(), W_OK) == 0;
}

double installed_memory() {
    return static_cast<double>(sysconf(_SC_PHYS_PAGES)) * page_bytes();
}

double address_space_left() {
    // Linux lists the pages in use here. The first number is the total, and the sixth counts the data pages.
    std::array<double, 6> pages{};
    std::ifstream usage("/proc/self/statm");
    for (double& count : pages) usage >> count;
    const auto left = [](auto resource, double used) {
        rlimit limit{};
        if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return double{INFINITY};
        return static_cast<double>(limit.rlim_cur) - used * page_bytes();
    };
    return std::min(left(RLIMIT_AS, pages.front()), left(RLIMIT_DATA, pages.back()));
}

int allowed_cores() {
#ifdef __linux__
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
#endif
    return static_cast<int>(std::thread::hardware_concurrency());
}

}  // namespace descent::native
