// Which random numbers a run gets.
#pragma once

#include <cstdint>

#include "core/math/random.hpp"
#include "core/tasks/problem.hpp"

namespace descent {

/// All that a run's random numbers depend on.
struct RunId {
    std::uint64_t seed;
    int run;
    /// Whatever is not redrawn is the same as in run 0.
    Redraw redraw = Redraw::all;
    /// Its number within an ensemble. Only the weights depend on it.
    int member = 0;

    /// The run whose numbers this run takes for that purpose.
    [[nodiscard]] RunId drawing(Purpose purpose) const;
    [[nodiscard]] RandomStream stream(Purpose purpose) const;
};

}  // namespace descent
