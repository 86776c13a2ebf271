// What lies ahead of a solver that serves a whole sweep.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace descent {

/// It follows from the study, and not from which rows are missing, so a resumed run takes the same way.
struct SweepContext {
    std::string setting;
    std::ptrdiff_t points = 1;
    double last = 0;

    [[nodiscard]] std::ptrdiff_t points_along(std::string_view key) const { return key == setting ? points : 1; }
    /// 0 unless it is that setting which rises.
    [[nodiscard]] double last_of(std::string_view key) const { return key == setting ? last : 0; }
};

}  // namespace descent
