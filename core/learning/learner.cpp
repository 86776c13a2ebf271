#include "core/learning/learner.hpp"

#include <algorithm>
#include <cmath>

#include "core/learning/probes/metrics.hpp"
#include "core/math/least_squares/least_squares.hpp"

namespace descent {

namespace {

double modes_of(const Learner& learner, const Problem& problem) {
    return learner.kernel && problem.space() != nullptr ? learner.kernel->mode_count(*problem.space()) : INFINITY;
}

}  // namespace

double Learner::capacity(const Problem& problem) const {
    return std::min(independent_parameters(problem), modes_of(*this, problem));
}

std::optional<Threshold> Learner::where_parameters_equal_samples(const Problem& problem,
                                                                 const std::string& over) const {
    if (over == "n" && std::isfinite(capacity(problem))) return Threshold{capacity(problem)};
    if (over != "p" || std::isinf(parameters(problem)) || modes_of(*this, problem) < problem.n) return std::nullopt;
    return Threshold{std::ceil(problem.n / parameters(problem))};
}

// A false singular value of 1e-16·‖H‖ adds weights of length 1e-16·‖H‖·‖residual‖/(n·ridge).
bool amplified_rounding(double ridge, double cutoff, double feature_power, const Problem& problem,
                        const Metrics& found) {
    if (found[metric::train_mse()] < 1e-14 * problem.noise_variance())
        return false;  // Only full rank fits noise so well.
    if (ridge == 0) return cutoff < LeastSquares::least_cutoff;
    const double added = 1e-16 * std::sqrt(feature_power * found[metric::train_mse()]) / ridge;
    return ridge < 1e-10 && !(added <= 1e-7 * found[metric::weight_norm()]);
}

double solve_cost(double rows, double columns) {
    const double side = std::min(rows, columns);
    return 1e-4 + 2e-10 * side * side * std::min(std::max(rows, columns), std::max(rows, 4 * side));
}

}  // namespace descent
