// Adam, with Kingma and Ba's constants.
#include "core/learning/minimisers/optimiser.hpp"

namespace descent {
namespace {

/// m ← β₁·m + (1 − β₁)·g and v ← β₂·v + (1 − β₂)·g². After t steps the direction is m̂/(√v̂ + ε), where m̂ = m/(1 − β₁ᵗ)
/// and v̂ = v/(1 − β₂ᵗ).
struct Adam {
    void operator()(const simd::WeightStep& step) {
        constexpr double beta_1 = 0.9;
        constexpr double beta_2 = 0.999;
        beta_1_power *= beta_1;
        beta_2_power *= beta_2;
        simd::moments_step(
            step, {beta_1, beta_2, 1e-8, 1 / (1 - beta_1_power), 1 / (1 - beta_2_power), mean.data(), square.data()});
    }

    Eigen::ArrayXd mean;
    Eigen::ArrayXd square = mean;
    double beta_1_power = 1;
    double beta_2_power = 1;
};

}  // namespace

Optimiser adam_optimiser() {
    return {
        .key = "adam",
        .name = "Adam",
        .help = "Divides a moving average of the gradient by its moving root mean square.",
        .in_labels = "Adam",
        .start = [](Index weights, double /*momentum*/) -> UpdateRule { return Adam{Eigen::ArrayXd::Zero(weights)}; },
        .adaptive = true};
}

}  // namespace descent
