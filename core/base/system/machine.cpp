#include "core/base/system/machine.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <memory>
#include <string>
#include <thread>

#include "core/base/system/native.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
#endif

namespace descent {
namespace {

/// Returns the number in the file that follows `skipped` others, or infinity if there is none (as for "max").
double number_in(const std::filesystem::path& file, int skipped = 0) {
    std::ifstream stream(file);
    double number = 0;
    for (int k = 0; k < skipped; ++k) stream >> number;
    return stream >> number ? number : INFINITY;
}

/// Returns the least `limit_in(folder, unified)` over the process's control group for this controller and all its
/// parent groups. `unified` is true for cgroup version 2.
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

}  // namespace

double free_address_space() {
    static const double room = native::address_space_left();
    return room;
}

int threads_that_fit(int wanted) {
    return static_cast<int>(std::clamp<double>(free_address_space() / 2 / thread_reserve, 1, wanted));
}

double memory_budget() {
    static const double budget = [] {
        const double ram = native::installed_memory();
        const double reserved =
            thread_reserve * threads_that_fit(std::max<int>(1, std::thread::hardware_concurrency()));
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
    return static_cast<int>(std::min<double>(std::max(1, native::allowed_cores()), std::ceil(cpu_quota())));
}

}  // namespace descent
