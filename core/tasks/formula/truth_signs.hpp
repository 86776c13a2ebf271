// How a truth's values are spread, for a task whose classes are their signs.
#pragma once

#include "core/tasks/task.hpp"

namespace descent {

/// Estimated from one fixed sample of inputs.
struct TruthSigns {
    /// The share of inputs at which the truth is positive. It is exactly ½ if the sample cannot tell it from that.
    double positive_share;
    /// E|f| over the root of E f². It is 1 if f has only two values, 0.8 for a Gaussian, and less with heavy tails.
    double flatness;
    /// E f over the root of E f².
    double offset;
};

/// The result is cached. Throws InputError for a wrong formula.
TruthSigns truth_signs(const TruthOptions& truth);

}  // namespace descent
