// What Bietti et al. say of the single-index network before it is trained.
#include "core/learning/models/single_index/population.hpp"
#include "core/learning/models/single_index/single_index.hpp"

namespace descent {
namespace {

constexpr int widest_landscape = 2000;

Landscape population_landscape(const SingleIndexModel& model, const Problem& problem, const RunId& run,
                               const std::vector<double>& m, const std::stop_token& stop) {
    const auto truth = problem.truth();
    const double noise = problem.noise_variance();
    Population loss(*truth, noise, IndexNeurons::draw(run, model.p, model.tau, model.smoothing));
    const std::vector<double> alpha = truth->coefficients(population_degree);
    Landscape out;
    for (const double correlation : m) {
        throw_if_stopped(stop);
        out.own.push_back(loss.landscape(correlation, model.ridge));
        double explained = 0;
        for (std::size_t j = alpha.size(); j-- > 0;)
            explained = explained * correlation * correlation + alpha[j] * alpha[j];
        out.ideal.push_back(std::max(0.0, truth->moments().null_risk - explained) + noise);
    }
    return out;
}

double approximation_error(const SingleIndexModel& model, const Problem& problem, const RunId& run) {
    const double last_ridge = !model.refits() ? model.ridge
                              : model.refit_ridges.empty()
                                  ? model.scheduled_ridge(problem, model.refit_samples(problem))
                                  : std::ranges::min(model.refit_ridges);
    Population loss(*problem.truth(), 0, IndexNeurons::draw(run, model.refit_p, model.tau, model.smoothing));
    return loss.loss(1, loss.best_weights(1, last_ridge));
}

}  // namespace

SharedDirection SingleIndexModel::for_theory() const {
    SharedDirection out{.has_one_kink = tau == 0 && !train_biases && !known_link, .refits = refits()};
    if (tau > 1) out.approximation_exponent = (1 - 1 / (tau * tau)) / (3 + 1 / (tau * tau));
    if (known_link || std::max(p, refit_p) > widest_landscape) return out;
    out.landscape = std::bind_front(population_landscape, std::cref(*this));
    out.approximation_error = std::bind_front(approximation_error, std::cref(*this));
    return out;
}

// λ′ = (σ²τ²/(‖f″‖²·n′))^(1/(β + 1)). A kinked link has no ‖f″‖, so its series stops at degree 64.
double SingleIndexModel::scheduled_ridge(const Problem& problem, double samples) const {
    const auto truth = problem.truth();
    const std::vector<double> alpha = truth->coefficients(64);
    double curvature = 0;
    for (int j = 2; j < std::ssize(alpha); ++j) curvature += j * (j - 1.0) * alpha[j] * alpha[j];
    if (!(curvature > 1e-18 * truth->moments().null_risk)) {
        throw SolveError("refit_ridge = schedule is not defined for a linear truth: set refit_ridge to a number");
    }
    return std::pow(problem.noise_variance() * tau * tau / (curvature * samples),
                    1 / (shared_direction->approximation_exponent.value() + 1));
}

}  // namespace descent
