#include "core/study/memory.hpp"

#include <fmt/core.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>

#include "core/models/model.hpp"
#include "core/numerics/errors.hpp"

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

double fit_memory(const FitOptions& options) {
    const double points = static_cast<double>(options.problem.n) + options.problem.test_points;
    const double copies = options.model == "single-index" ? 1 : 4;
    const double sectors = options.problem.space().d == 2 ? 200 : 0;
    return 4e6 + points * (8 * copies * options.embedded_d() + 64 + sectors) +
           model_named(options.model).memory(options);
}

void require_memory(const FitOptions& options, double budget) {
    const double needed = fit_memory(options);
    if (needed <= budget) return;
    throw InputError(fmt::format("{} with n = {}, p = {} and d = {} would need about {} of memory, and {} is available",
                                 options.model, options.problem.n, options.p, options.problem.space().d,
                                 bytes_text(needed), bytes_text(budget)));
}

std::string bytes_text(double bytes) {
    if (bytes < 1e9) return fmt::format("{:.0f} MB", bytes / 1e6);
    return bytes < 1e12 ? fmt::format("{:.1f} GB", bytes / 1e9) : fmt::format("{:.3g} TB", bytes / 1e12);
}

}  // namespace descent
