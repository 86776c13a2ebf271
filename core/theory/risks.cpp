#include "core/theory/risks.hpp"

#include <boost/math/special_functions/beta.hpp>
#include <numbers>
#include <numeric>

#include "core/base/errors.hpp"
#include "core/tasks/formula/ground_truth.hpp"

namespace descent {
namespace {

/// The truth's power along each coordinate; none unless the truth is linear. If the powers were estimated by sampling,
/// a truth counts as linear when 99.5% of its power is.
std::optional<std::vector<double>> powers_if_linear(const GroundTruth& truth) {
    std::vector<double> powers = truth.linear_powers();
    const double linear = std::accumulate(powers.begin(), powers.end(), 0.0);
    if (linear < (truth.on_line() ? 1 - 1e-9 : 0.995) * truth.moments().null_risk) return std::nullopt;
    return powers;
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
    const auto powers = powers_if_linear(*problem.truth());
    if (!powers) return std::nullopt;
    const double seen = std::accumulate(powers->begin(), powers->begin() + p, 0.0);
    const double unseen = std::accumulate(powers->begin() + p, powers->end(), 0.0);
    return gaussian_feature_risk(seen, unseen, problem.noise_variance(), problem.n, p);
}

// Each step shrinks the error along a coordinate, and adds noise in proportion to the whole residual. For Gaussian
// inputs the mean square errors along the coordinates follow from each other, with no other moment. With the error e
// and the variance λ of a coordinate, r = step size·λ, and a batch of B:
//
//     e ← (1 − r)²·e + r²·(e + risk + σ²)/B
//
// At first e is the truth's power along the coordinate. The risk is the sum of all e, of which those beyond p never
// change. This is the simplest case of the scaling laws of Bordelon, Atanasov and Pehlevan (2024).
std::optional<double> online_risk(const Problem& problem, const OnlineDescent& descent, const std::stop_token& stop) {
    const auto powers = powers_if_linear(*problem.truth());
    if (!powers) return std::nullopt;
    const double unseen = std::accumulate(powers->begin() + descent.p, powers->end(), 0.0);
    Eigen::ArrayXd left = Eigen::ArrayXd::Map(powers->data(), descent.p);
    Eigen::ArrayXd rates(descent.p);
    for (int k = 0; k < descent.p; ++k) rates[k] = descent.step_size * problem.space()->variance(k);
    for (int step = 0; step < descent.steps; ++step) {
        throw_if_stopped(stop);
        const double residual = left.sum() + unseen + problem.noise_variance();
        if (residual > 1e100) return INFINITY;
        if (residual < 1e-100) break;
        const auto now = descent.rule.factor(step) * rates;
        left = (1 - now).square() * left + now.square() * (left + residual) / descent.batch;
    }
    return left.sum() + unseen;
}

std::optional<double> least_eigenvalue_bound(double n, double d) {
    using std::numbers::pi;
    if (n < pi * (d - 1)) return std::nullopt;
    const double gap = std::pow((d - 1) * boost::math::beta((d - 1) / 2, 0.5) / n, 1 / (d - 1));
    return 3 * pi * pi / 8 * gap * gap + 0.75 * gap;
}

}  // namespace descent
