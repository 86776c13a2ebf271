// The hyperbolic tangent, whose Gaussian means have no closed form. A Hermite series gives them to 1e-12.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/kernels/activation.hpp"
#include "core/math/entrywise.hpp"

namespace descent {
namespace {

/// The Hermite coefficients of g ↦ tanh′(σ·g) in degrees 0, 2, 4, …; the odd ones vanish. Their squares fall like
/// exp(−π·√degree/σ). The trapezoid rule converges as fast as the poles at ±iπ/2σ allow.
std::vector<double> tanh_slope_series(double variance) {
    const double sigma = std::sqrt(variance);
    const int degree = 2 * static_cast<int>(std::min(16 + 48 * variance, 4000.0));
    const double spacing = 2 * std::numbers::pi / (std::sqrt(degree) + 23 * sigma + 9);
    const auto nodes = static_cast<Index>(std::min(12.0, 19 / sigma) / spacing) + 1;
    const Eigen::ArrayXd g = Eigen::ArrayXd::LinSpaced(nodes + 1, 0, spacing * static_cast<double>(nodes));
    Matrix slopes = sigma * g;
    entrywise<simd::Function::tanh_slope>(slopes);
    Eigen::ArrayXd even =
        slopes.array() * (-g.square() / 2).exp() * (spacing * std::numbers::sqrt2 * std::numbers::inv_sqrtpi);
    even[0] /= 2;
    Eigen::ArrayXd odd = Eigen::ArrayXd::Zero(g.size());
    std::vector<double> series;
    for (int j = 0; j <= degree; j += 2) {
        series.push_back(even.sum());
        odd = (g * even - std::sqrt(j) * odd) * (1 / std::sqrt(j + 1));
        even = (g * odd - std::sqrt(j + 1) * even) * (1 / std::sqrt(j + 2));
    }
    return series;
}

/// Mehler's formula gives E[σ′σ′] from the two Hermite series. E[σσ] is its integral over the covariance.
template <typename Number>
PairMeans<Number> mehler_means(const std::vector<double>& s, const std::vector<double>& t, Number covariance,
                               Number square_correlation) {
    PairMeans<Number> sums{};
    for (std::size_t k = std::min(s.size(), t.size()); k-- > 0;) {
        const double term = s[k] * t[k];
        sums = {sums.values * square_correlation + term / static_cast<double>(2 * k + 1),
                sums.slopes * square_correlation + term};
    }
    return {covariance * sums.values, sums.slopes};
}

PairMeans<double> tanh_means(const Preactivation& s, const Preactivation& t, const PreactivationPair& pair) {
    const double product = s.variance * t.variance;
    const double square = product > 0 ? std::min(1.0, pair.covariance * pair.covariance / product) : 0;
    return mehler_means(s.series, t.series, pair.covariance, square);
}

PairMeans<std::complex<double>> tanh_unit_means(std::complex<double> rho) {
    static const std::vector<double> series = tanh_slope_series(1);
    return mehler_means(series, series, rho, rho * rho);
}

}  // namespace

Activation tanh_activation() {
    return {.key = "tanh",
            .name = "Tanh",
            .help = "tanh(t), which is odd and levels off.",
            .parity = Activation::Parity::odd,
            .values = entrywise<simd::Function::tanh>,
            .slopes = entrywise<simd::Function::tanh_slope>,
            .single_precision = simd::tanh_f32,
            .expand = tanh_slope_series,
            .means = tanh_means,
            .unit_means = tanh_unit_means};
}

}  // namespace descent
