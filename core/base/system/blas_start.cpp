// When OpenBLAS is loaded, it starts one thread for each core, each with a buffer of 128 MB. If the address space is
// limited, such a thread retries its allocation for ever. We never use those threads. They can only be prevented before
// any library is initialised, and that early even environment variables cannot be set. So the process restricts itself
// to one core at that point, and restore_cpu_affinity() lifts the restriction.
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

/// Exits with a message if a buffer does not fit. Later versions of OpenBLAS allocate one even on a single core.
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

void restore_cpu_affinity() {
    if (narrowed) sched_setaffinity(0, sizeof given_cores, &given_cores);
}
#else
void restore_cpu_affinity() {}
#endif

}  // namespace descent
