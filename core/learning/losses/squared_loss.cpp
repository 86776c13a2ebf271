// The squared loss, (f − y)².
#include "core/learning/losses/loss.hpp"

namespace descent {

Loss squared_loss() {
    return {.key = "squared",
            .name = "Squared loss",
            .help = "The square of the difference between output and label.",
            .value = [](const Loss::Values& f, const Loss::Values& y) { return (f - y).squaredNorm(); },
            .differentiate = [](Eigen::Ref<Matrix> f, const Loss::Values& y) { f = 2 * (f - y); },
            .largest_curvature = 2,
            .descent_factor = 0.5,
            .quadratic = true};
}

}  // namespace descent
