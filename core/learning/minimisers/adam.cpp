// Adam, with Kingma and Ba's constants.
#include "core/learning/minimisers/optimiser.hpp"

namespace descent {
namespace {

/// m ← β₁·m + (1 − β₁)·g and v ← β₂·v + (1 − β₂)·g². After t steps the direction is m̂/(√v̂ + ε), where m̂ = m/(1 − β₁ᵗ)
/// and v̂ = v/(1 − β₂ᵗ).
struct Adam {
    void operator()(Eigen::Ref<Eigen::ArrayXd> gradient) {
        constexpr double beta_1 = 0.9;
        constexpr double beta_2 = 0.999;
        beta_1_power *= beta_1;
        beta_2_power *= beta_2;
        // Without the tiny constants, the moments of a neuron that is never active would become subnormal, which is
        // slow.
        mean = beta_1 * mean + (1 - beta_1) * gradient + 1e-100;
        square = beta_2 * square + (1 - beta_2) * gradient.square() + 1e-200;
        gradient = mean / ((1 - beta_1_power) * ((square * (1 / (1 - beta_2_power))).sqrt() + 1e-8));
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
        .help = "Divides a running mean of the gradient by its running size.",
        .in_labels = "Adam",
        .start = [](Index weights, double /*momentum*/) -> UpdateRule { return Adam{Eigen::ArrayXd::Zero(weights)}; },
        .adaptive = true};
}

}  // namespace descent
