// How an optimiser describes itself, and the list of optimisers.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>
#include "core/math/matrix.hpp"

namespace descent {

/// Replaces the gradient of one block of weights by the direction of their next step. The training loop then subtracts
/// the step size times that direction. A rule keeps its own state from call to call.
using UpdateRule = std::function<void(Eigen::Ref<Eigen::ArrayXd> gradient)>;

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
