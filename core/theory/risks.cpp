#include "core/theory/risks.hpp"

#include <boost/math/special_functions/beta.hpp>
#include <numbers>

#include "core/data/ground_truth.hpp"
#include "core/kernels/kernel.hpp"
#include "core/theory/spectrum.hpp"

namespace descent {
namespace {

/// Enough degrees that the harmonics far outnumber the samples.
int degrees_for(int d, double n) {
    int degree = spectrum_degree;
    while (degree < 2048 && harmonic_count(degree, d) * degree < 32 * n * (d - 1)) degree *= 2;
    return degree;
}

}  // namespace

double gaussian_feature_risk(double seen, double unseen, double noise_variance, double n, double p) {
    const double disturbance = unseen + noise_variance;
    if (disturbance == 0) return seen * std::max(0.0, 1 - n / p);
    if (p <= n - 2) return unseen + disturbance * p / (n - p - 1);
    if (p >= n + 2) return seen * (1 - n / p) + unseen + disturbance * n / (p - n - 1);
    return INFINITY;
}

std::optional<double> gaussian_feature_risk(const Problem& problem, int p) {
    if (!problem.standard_normal()) return std::nullopt;
    const auto truth = problem.truth();
    const std::vector<int>& coordinates = truth->formula().coordinates;
    double seen = 0;
    double unseen = 0;
    for (std::size_t k = 0; k < coordinates.size(); ++k) {
        const double power = truth->on_line() ? std::pow(truth->coefficients(1)[1], 2)
                                              : truth->moments().linear_power[static_cast<Index>(k)];
        (coordinates[k] < p ? seen : unseen) += power;
    }
    // Sampling cannot tell a linear truth more sharply than this.
    if (seen + unseen < (truth->on_line() ? 1 - 1e-9 : 0.995) * truth->moments().null_risk) return std::nullopt;
    return gaussian_feature_risk(seen, unseen, problem.noise_variance(), problem.n, p);
}

double predicted_kernel_risk(const Problem& problem, const Kernel& kernel, double ridge, const std::stop_token& stop) {
    const int d = problem.d();
    const double n = problem.n;
    const int degrees = degrees_for(d, n);
    const auto eigenvalues = kernel.eigenvalues(d, degrees);
    const auto spectrum = spectrum_of(*problem.source->truth(), stop);

    // The modes beyond the last degree are too weak to be learned, and together act as a ridge.
    std::vector<double> mass(degrees + 1);
    double tail = kernel.at_angle(0);
    for (int l = 0; l <= degrees; ++l) tail -= mass[l] = harmonic_count(l, d) * (*eigenvalues)[l];
    const double penalty = ridge * n + std::max(tail, 0.0);
    const auto excess = [&](double kappa) {
        double sum = penalty / kappa - 1;
        for (int l = 0; l <= degrees; ++l) sum += mass[l] / (n * (*eigenvalues)[l] + kappa);
        return sum;
    };
    double low = 1e-30;
    double high = penalty + 1;
    for (int halving = 0; halving < 64; ++halving) {
        const double middle = std::sqrt(low * high);
        (excess(middle) > 0 ? low : high) = middle;
    }
    const double kappa = high;
    double gamma = 0;
    double missed = 0;
    double beyond = spectrum->null_risk;
    for (int l = 0; l <= degrees; ++l) {
        const double scaled = n * (*eigenvalues)[l];
        gamma += mass[l] * scaled / std::pow(scaled + kappa, 2);
        if (l > spectrum_degree) continue;
        missed += spectrum->degree_power[l] * std::pow(kappa / (scaled + kappa), 2);
        beyond -= spectrum->degree_power[l];
    }
    if (beyond > 1e-12 * spectrum->null_risk) missed += beyond;
    return (missed + problem.noise_variance() * gamma) / (1 - gamma);
}

std::optional<double> least_eigenvalue_bound(double n, double d) {
    using std::numbers::pi;
    if (n < pi * (d - 1)) return std::nullopt;
    const double gap = std::pow((d - 1) * boost::math::beta((d - 1) / 2, 0.5) / n, 1 / (d - 1));
    return 3 * pi * pi / 8 * gap * gap + 0.75 * gap;
}

}  // namespace descent
