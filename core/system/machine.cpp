#include "core/system/machine.hpp"

#include <cblas.h>
#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <mutex>
#include <thread>

#ifdef __GLIBC__
#include <malloc.h>
#endif

extern "C" {
// Only OpenBLAS's pthread build has it.
[[gnu::weak]] int blas_thread_shutdown_();
void LAPACKE_set_nancheck(int flag);
}

namespace descent {
namespace {

/// Address space for one thread's stack, malloc arena and BLAS buffer.
constexpr double thread_reserve = 220e6;

double number_in(const std::filesystem::path& file) {
    std::ifstream stream(file);
    double number = 0;
    return stream >> number ? number : INFINITY;
}

double cgroup_limit() {
    double limit = INFINITY;
    std::ifstream groups("/proc/self/cgroup");
    for (std::string line; std::getline(groups, line);) {
        const bool unified = line.starts_with("0::");
        if (!unified && line.find(":memory:") == std::string::npos) continue;
        const std::filesystem::path root = unified ? "/sys/fs/cgroup" : "/sys/fs/cgroup/memory";
        for (auto group = std::filesystem::path(line.substr(line.rfind(':') + 1)).relative_path();;
             group = group.parent_path()) {
            limit = std::min(limit, number_in(root / group / (unified ? "memory.max" : "memory.limit_in_bytes")));
            if (group.empty()) break;
        }
    }
    return limit;
}

/// What RLIMIT_AS left when the program started.
double free_address_space() {
    static const double room = [] {
        rlimit limit{};
        if (getrlimit(RLIMIT_AS, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return double{INFINITY};
        const double pages = number_in("/proc/self/statm");
        return static_cast<double>(limit.rlim_cur) -
               (std::isfinite(pages) ? pages : 0) * static_cast<double>(sysconf(_SC_PAGESIZE));
    }();
    return room;
}

}  // namespace

int threads_that_fit(int wanted) {
    return static_cast<int>(std::clamp<double>(free_address_space() / 2 / thread_reserve, 1, wanted));
}

double memory_budget() {
    static const double budget = [] {
        const double ram = static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
        const double reserved = thread_reserve * threads_that_fit(static_cast<int>(sysconf(_SC_NPROCESSORS_ONLN)));
        return std::max(0.0, std::min({ram, cgroup_limit(), free_address_space() - reserved}));
    }();
    return budget;
}

void reuse_freed_memory() {
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
    mallopt(M_TOP_PAD, 16 << 20);
#endif
}

int usable_cores() {
#ifdef __linux__
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
#endif
    return static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
}

void use_one_blas_thread() {
    static std::once_flag once;
    std::call_once(once, [] {
        openblas_set_num_threads(1);
        // The pool that OpenBLAS started when it was loaded would otherwise spin on the other cores for a while.
        if (blas_thread_shutdown_ != nullptr) blas_thread_shutdown_();
        LAPACKE_set_nancheck(0);
    });
    // Built with OpenMP, it takes the count from each thread's own setting.
    if (openblas_get_parallel() == OPENBLAS_OPENMP) openblas_set_num_threads(1);
}

void become_worker_thread() {
    use_one_blas_thread();
#ifdef __linux__
    setpriority(PRIO_PROCESS, gettid(), std::min(19, getpriority(PRIO_PROCESS, getpid()) + 10));
#endif
}

}  // namespace descent
