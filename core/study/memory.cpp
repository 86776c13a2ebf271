#include "core/study/memory.hpp"

#include <fmt/format.h>

#include "core/errors.hpp"

namespace descent {
namespace {

std::string bytes_text(double bytes) {
    if (bytes < 1e9) return fmt::format("{:.0f} MB", bytes / 1e6);
    return bytes < 1e12 ? fmt::format("{:.1f} GB", bytes / 1e9) : fmt::format("{:.3g} TB", bytes / 1e12);
}

}  // namespace

void require_memory(const FitSpec& spec, double budget) {
    const double needed = spec.memory();
    if (needed <= budget) return;
    throw InputError(fmt::format("{} with n = {}, p = {} and d = {} would need about {} of memory, and {} is available",
                                 spec.model().key, spec.problem().n, value_text(spec.values()["p"]), spec.problem().d(),
                                 bytes_text(needed), bytes_text(budget)));
}

}  // namespace descent
