// When it is loaded, OpenBLAS starts a thread with a buffer of 128 MB for each core. Where the address space is
// limited, such a thread asks for its buffer for ever. We never use those threads, and the only moment to prevent them
// is before any library starts, when not even the environment can be set. So for that moment the process has one core.
#include "core/base/system/blas_start.hpp"

#ifdef __linux__
#include <sched.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <string_view>
#endif

namespace descent {

#if defined(__linux__) && defined(__GLIBC__)
namespace {

cpu_set_t given_cores;
bool narrowed = false;

/// Later versions of OpenBLAS take one such buffer even then.
void require_room_for_a_buffer() {
    constexpr std::size_t bytes = 140 << 20;
    void* const trial =
        mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (trial != MAP_FAILED) return void(munmap(trial, bytes));
    constexpr std::string_view message =
        "descent-lab: the limit on this process's memory (ulimit) leaves no room for the linear algebra: raise the "
        "limit\n";
    [[maybe_unused]] const auto written = write(STDERR_FILENO, message.data(), message.size());
    _exit(2);
}

void narrow_to_one_core(int /*argc*/, char** /*argv*/, char** /*environment*/) {
    require_room_for_a_buffer();
    // Before glibc 2.31, sched_getcpu crashes this early.
    unsigned current = 0;
    if (syscall(SYS_getcpu, &current, nullptr, nullptr) != 0 ||
        sched_getaffinity(0, sizeof given_cores, &given_cores) != 0)
        return;
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(current, &one);
    narrowed = sched_setaffinity(0, sizeof one, &one) == 0;
}

[[gnu::section(".preinit_array"), gnu::used]] void (*const before_libraries)(int, char**, char**) = narrow_to_one_core;

}  // namespace

void take_back_cores() {
    if (narrowed) sched_setaffinity(0, sizeof given_cores, &given_cores);
}
#else
void take_back_cores() {}
#endif

}  // namespace descent
