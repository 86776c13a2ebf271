#include "core/system/machine.hpp"

#include <cblas.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <mutex>
#include <thread>
#include <vector>

#include <fmt/format.h>

#include "core/errors.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#include <memory>
#endif

extern "C" {
// Only OpenBLAS's pthread build has it.
[[gnu::weak]] int blas_thread_shutdown_();
[[gnu::weak]] void* blas_memory_alloc(int position);
[[gnu::weak]] void blas_memory_free(void* buffer);
void LAPACKE_set_nancheck(int flag);
}

namespace descent {
namespace {

/// Address space for one thread's stack, malloc arena and BLAS buffer.
constexpr double thread_reserve = 220e6;

double number_in(const std::filesystem::path& file, int skipped = 0) {
    std::ifstream stream(file);
    double number = 0;
    for (int k = 0; k < skipped; ++k) stream >> number;
    return stream >> number ? number : INFINITY;
}

/// The least that `limit_in` finds in the process's control group for this controller, and in the groups above it.
template <typename Limit>
double cgroup_limit(const std::filesystem::path& system, const std::string& controller, const Limit& limit_in) {
    double limit = INFINITY;
    std::ifstream groups(system / "proc/self/cgroup");
    for (std::string line; std::getline(groups, line);) {
        const std::size_t first = line.find(':') + 1;
        const std::size_t end = line.find(':', first);
        const std::string controllers = line.substr(first, end - first);
        const bool unified = controllers.empty();
        if (!unified && ("," + controllers + ",").find("," + controller + ",") == std::string::npos) continue;
        const std::filesystem::path root = system / "sys/fs/cgroup" / (unified ? "" : controller);
        for (auto group = std::filesystem::path(line.substr(end + 1)).relative_path();; group = group.parent_path()) {
            limit = std::min(limit, limit_in(root / group, unified));
            if (group.empty()) break;
        }
    }
    return limit;
}

double memory_in(const std::filesystem::path& group, bool unified) {
    return number_in(group / (unified ? "memory.max" : "memory.limit_in_bytes"));
}

double cores_in(const std::filesystem::path& group, bool unified) {
    const double quota = number_in(group / (unified ? "cpu.max" : "cpu.cfs_quota_us"));
    const double period = unified ? number_in(group / "cpu.max", 1) : number_in(group / "cpu.cfs_period_us");
    return quota > 0 && std::isfinite(period) ? quota / period : INFINITY;
}

/// What the limits on address space and on data left when the program started.
double free_address_space() {
    static const double room = [] {
        const auto left = [](auto resource, int column) {
            rlimit limit{};
            if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return double{INFINITY};
            const double pages = number_in("/proc/self/statm", column);
            return static_cast<double>(limit.rlim_cur) -
                   (std::isfinite(pages) ? pages : 0) * static_cast<double>(sysconf(_SC_PAGESIZE));
        };
        return std::min(left(RLIMIT_AS, 0), left(RLIMIT_DATA, 5));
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
        return std::max(0.0, std::min({ram, cgroup_limit("/", "memory", memory_in), free_address_space() - reserved}));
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

void prefer_large_pages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
    constexpr std::size_t page = 2 << 20;
    if (bytes >= 8 * page && std::align(page, page, start, bytes) != nullptr)
        madvise(start, bytes / page * page, MADV_HUGEPAGE);
#endif
}

double cpu_quota(const std::filesystem::path& system) {
    return cgroup_limit(system, "cpu", cores_in);
}

int usable_cores() {
    double count = std::max(1U, std::thread::hardware_concurrency());
#ifdef __linux__
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) == 0) count = CPU_COUNT(&cores);
#endif
    return static_cast<int>(std::min(count, std::ceil(cpu_quota())));
}

// OpenBLAS maps a buffer for each call under way, keeps it for later ones, and tries for ever if there is no room.
void reserve_blas_buffers(int threads) {
    if (std::isinf(free_address_space())) return;
    if (free_address_space() < thread_reserve) {
        throw InputError(
            fmt::format("the limit on this process's memory (ulimit) leaves {:.0f} MB, and the linear algebra needs "
                        "{:.0f} MB to start: raise the limit",
                        std::max(0.0, free_address_space()) / 1e6, thread_reserve / 1e6));
    }
    if (blas_memory_alloc == nullptr || blas_memory_free == nullptr) return;
    std::vector<void*> buffers(threads);
    for (void*& buffer : buffers) buffer = blas_memory_alloc(0);
    for (void* buffer : buffers) blas_memory_free(buffer);
}

void use_one_blas_thread() {
    static std::once_flag once;
    std::call_once(once, [] {
        reserve_blas_buffers(1);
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
