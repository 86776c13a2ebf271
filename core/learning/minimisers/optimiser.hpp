// How an optimiser describes itself, and the list of optimisers.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>
#include "core/math/matrix.hpp"
#include "core/math/simd/update_simd.hpp"

namespace descent {

/// Moves one block of weights by one step. A rule keeps its own state from call to call.
using UpdateRule = std::function<void(const simd::WeightStep& step)>;

struct Optimiser {
    std::string key;
    std::string name;
    std::string help;
    std::string in_labels;  ///< What a curve's label calls it.
    /// Makes the rule for a block of that many weights.
    UpdateRule (*start)(Index weights, double momentum);
    /// True if a step's length does not depend on the gradient's size. Automatic step sizes then ignore the curvature,
    /// and the setting momentum is not read.
    bool adaptive = false;
};

/// The first is plain gradient descent, which is the default.
const std::vector<Optimiser>& optimisers();

}  // namespace descent
