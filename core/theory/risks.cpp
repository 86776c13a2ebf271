#include "core/theory/risks.hpp"

#include <boost/math/special_functions/beta.hpp>
#include <numbers>
#include <numeric>

#include "core/tasks/formula/ground_truth.hpp"

namespace descent {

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
    const std::vector<double> powers = truth->linear_powers();
    const double seen = std::accumulate(powers.begin(), powers.begin() + p, 0.0);
    const double unseen = std::accumulate(powers.begin() + p, powers.end(), 0.0);
    // If the powers were estimated by sampling, a truth counts as linear when 99.5% of its power is.
    if (seen + unseen < (truth->on_line() ? 1 - 1e-9 : 0.995) * truth->moments().null_risk) return std::nullopt;
    return gaussian_feature_risk(seen, unseen, problem.noise_variance(), problem.n, p);
}

std::optional<double> least_eigenvalue_bound(double n, double d) {
    using std::numbers::pi;
    if (n < pi * (d - 1)) return std::nullopt;
    const double gap = std::pow((d - 1) * boost::math::beta((d - 1) / 2, 0.5) / n, 1 / (d - 1));
    return 3 * pi * pi / 8 * gap * gap + 0.75 * gap;
}

}  // namespace descent
