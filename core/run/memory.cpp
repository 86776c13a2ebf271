#include "core/run/memory.hpp"

#include <fmt/format.h>

#include "core/base/errors.hpp"

namespace descent {
namespace {

std::string bytes_text(double bytes) {
    if (bytes < 1e9) return fmt::format("{:.0f} MB", bytes / 1e6);
    return bytes < 1e12 ? fmt::format("{:.1f} GB", bytes / 1e9) : fmt::format("{:.3g} TB", bytes / 1e12);
}

}  // namespace

std::string memory_shortfall(const FitSpec& spec, double budget) {
    const double needed = spec.memory();
    if (needed <= budget) return {};
    return fmt::format("would need about {} of memory, and {} is available", bytes_text(needed), bytes_text(budget));
}

void require_memory(const FitSpec& spec, double budget) {
    const std::string shortfall = memory_shortfall(spec, budget);
    if (shortfall.empty()) return;
    const std::string width = spec.values().reads("p") ? ", p = " + value_text(spec.values()["p"]) : "";
    throw InputError(fmt::format("{} with n = {}{} and d = {} {}", spec.model().key, spec.problem().n, width,
                                 spec.problem().d(), shortfall));
}

}  // namespace descent
