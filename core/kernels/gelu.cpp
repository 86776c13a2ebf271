// The Gaussian error linear unit t·Φ(t), where Φ is the standard normal distribution function.
#include <numbers>

#include "core/kernels/activation.hpp"
#include "core/math/entrywise.hpp"

namespace descent {
namespace {

Matrix normal_distribution(const Matrix& inputs) {
    Matrix out = inputs / std::numbers::sqrt2;
    entrywise<simd::Function::erf>(out);
    return (1 + out.array()) / 2;
}

void gelu_slopes(Matrix& inputs) {
    Matrix density = -inputs.cwiseAbs2() / 2;
    entrywise<simd::Function::exp>(density);
    inputs =
        normal_distribution(inputs) + std::numbers::inv_sqrtpi / std::numbers::sqrt2 * inputs.cwiseProduct(density);
}

/// For the variances a and b and the covariance c. Φ(s) is the chance that a fresh standard normal lies below s, so
/// E[Φ(s)·Φ(t)] is the probability of a quadrant. Gaussian integration by parts gives the rest.
template <typename Number>
PairMeans<Number> gelu_means(double a, double b, Number c) {
    constexpr double turn = 2 * std::numbers::pi;
    const Number area = (1 + a) * (1 + b) - c * c;
    const Number quadrant = 0.25 + std::asin(c / std::sqrt((1 + a) * (1 + b))) / turn;
    const Number density = 1.0 / (turn * std::sqrt(area));
    return {c * quadrant + density * (a * b + c * c * (1 / (1 + b) - a / (1 + a))),
            quadrant + c * density * (1 / (1 + a) + 1 / (1 + b) + 1.0 / area)};
}

}  // namespace

Activation gelu_activation() {
    return {.key = "gelu",
            .name = "GELU",
            .help = "t·Φ(t), a smooth ReLU.",
            .linear_odd_part = true,
            .values = [](Matrix& inputs) { inputs.array() *= normal_distribution(inputs).array(); },
            .slopes = gelu_slopes,
            .means = [](const Preactivation& s, const Preactivation& t,
                        const PreactivationPair& pair) { return gelu_means(s.variance, t.variance, pair.covariance); },
            .unit_means = [](std::complex<double> rho) { return gelu_means(1, 1, rho); }};
}

}  // namespace descent
