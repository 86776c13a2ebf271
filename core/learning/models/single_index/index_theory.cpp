// What Bietti et al. say of the single-index network before it is trained.
#include "core/learning/models/single_index/population.hpp"
#include "core/learning/models/single_index/single_index.hpp"

namespace descent {
namespace {

constexpr int widest_landscape = 2000;

}  // namespace

std::optional<double> SingleIndexModel::approximation_exponent() const {
    return tau > 1 ? std::optional((1 - 1 / (tau * tau)) / (3 + 1 / (tau * tau))) : std::nullopt;
}

// λ′ = (σ²τ²/(‖f″‖²·n′))^(1/(β + 1)). A kinked link has no ‖f″‖, so its series stops at degree 64.
double SingleIndexModel::scheduled_ridge(const Problem& problem, double samples) const {
    const auto truth = problem.truth();
    const std::vector<double> alpha = truth->coefficients(64);
    double curvature = 0;
    for (int j = 2; j < std::ssize(alpha); ++j) curvature += j * (j - 1.0) * alpha[j] * alpha[j];
    if (!(curvature > 1e-18 * truth->moments().null_risk)) {
        throw SolveError("the schedule divides by ‖f″‖, which is zero for this truth");
    }
    return std::pow(problem.noise_variance() * tau * tau / (curvature * samples),
                    1 / (approximation_exponent().value() + 1));
}

bool SingleIndexModel::has_landscape(const Problem& problem) const {
    return !known_link && std::max(p, refit_p) <= widest_landscape && problem.standard_normal() && problem.has_link();
}

Landscape SingleIndexModel::landscape(const Problem& problem, std::uint64_t seed, int run, const std::vector<double>& m,
                                      const std::stop_token& stop) const {
    const auto truth = problem.truth();
    const double noise = problem.noise_variance();
    Population loss(*truth, noise, IndexNeurons::draw({seed, run}, p, tau, smoothing));
    const std::vector<double> alpha = truth->coefficients(population_degree);
    Landscape out;
    for (const double correlation : m) {
        throw_if_stopped(stop);
        out.own.push_back(loss.landscape(correlation, ridge));
        double explained = 0;
        for (std::size_t j = alpha.size(); j-- > 0;)
            explained = explained * correlation * correlation + alpha[j] * alpha[j];
        out.ideal.push_back(std::max(0.0, truth->moments().null_risk - explained) + noise);
    }
    return out;
}

double SingleIndexModel::approximation_error(const Problem& problem, std::uint64_t seed, int run) const {
    const double last_ridge = !refits()              ? ridge
                              : refit_ridges.empty() ? scheduled_ridge(problem, refit_samples(problem))
                                                     : std::ranges::min(refit_ridges);
    Population loss(*problem.truth(), 0, IndexNeurons::draw({seed, run}, refit_p, tau, smoothing));
    return loss.loss(1, loss.best_weights(1, last_ridge));
}

}  // namespace descent
