#include "core/theory/risks.hpp"

#include <boost/math/special_functions/beta.hpp>
#include <numbers>

#include "core/models/population.hpp"
#include "core/problem/ntk_kernel.hpp"
#include "core/theory/spectrum.hpp"

namespace descent {
namespace {

constexpr int widest_landscape = 2000;

IndexNeurons neurons_of(const FitOptions& options, std::uint64_t seed, int run, int width) {
    Problem bare = options.problem;
    bare.n = bare.test_points = 1;
    return IndexNeurons::draw(RunData(bare, seed, run), width, options.index);
}

/// Enough degrees that the harmonics far outnumber the samples.
int degrees_for(int d, double n) {
    int degree = spectrum_degree;
    while (degree < 2048 && harmonic_count(degree, d) * degree < 32 * n * (d - 1)) degree *= 2;
    return degree;
}

}  // namespace

double gaussian_feature_risk(double seen, double unseen, double noise_variance, double n, double p) {
    const double disturbance = unseen + noise_variance;
    if (p <= n - 2) return unseen + disturbance * p / (n - p - 1);
    if (p >= n + 2) return seen * (1 - n / p) + unseen + disturbance * n / (p - n - 1);
    return INFINITY;
}

std::optional<double> gaussian_feature_risk(const FitOptions& options) {
    const Problem& problem = options.problem;
    if (options.model != "linear" || options.norm != Norm::l2 || options.ridge > 0 ||
        problem.space().law != InputLaw::gaussian) {
        return std::nullopt;
    }
    const auto truth = ground_truth(problem.truth);
    const std::vector<int>& coordinates = truth->formula().coordinates;
    double seen = 0;
    double unseen = 0;
    for (std::size_t k = 0; k < coordinates.size(); ++k) {
        const double power = truth->on_line() ? std::pow(truth->coefficients(1)[1], 2)
                                              : truth->moments().linear_power[static_cast<Index>(k)];
        (coordinates[k] < options.p ? seen : unseen) += power;
    }
    if (seen + unseen < 0.995 * truth->moments().null_risk) return std::nullopt;
    return gaussian_feature_risk(seen, unseen, problem.noise_variance(), problem.n, options.p);
}

double predicted_kernel_risk(const FitOptions& options, const std::stop_token& stop) {
    const Problem& problem = options.problem;
    const int d = problem.space().d;
    const double n = problem.n;
    const int degrees = degrees_for(d, n);
    const auto eigenvalues = ntk_eigenvalues(d, options.bias, degrees);
    const auto spectrum = spectrum_of(problem.truth, stop);

    // The modes beyond the last degree are too weak to be learned, and together act as a ridge. The trace is ½.
    std::vector<double> mass(degrees + 1);
    double tail = 0.5;
    for (int l = 0; l <= degrees; ++l) tail -= mass[l] = harmonic_count(l, d) * (*eigenvalues)[l];
    const double ridge = options.penalty() + std::max(tail, 0.0);
    const auto excess = [&](double kappa) {
        double sum = ridge / kappa - 1;
        for (int l = 0; l <= degrees; ++l) sum += mass[l] / (n * (*eigenvalues)[l] + kappa);
        return sum;
    };
    double low = 1e-30;
    double high = ridge + 1;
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

bool has_landscape(const FitOptions& options) {
    return options.model == "single-index" && !options.index.known_link &&
           std::max(options.p, options.index.refit_p) <= widest_landscape &&
           options.problem.space().law == InputLaw::gaussian && ground_truth(options.problem.truth)->function_of_u();
}

Landscape population_landscape(const FitOptions& options, std::uint64_t seed, int run, const std::vector<double>& m,
                               const std::stop_token& stop) {
    const auto truth = ground_truth(options.problem.truth);
    const double noise = options.problem.noise_variance();
    Population population(*truth, noise, neurons_of(options, seed, run, options.p));
    const std::vector<double> alpha = truth->coefficients(population_degree);
    Landscape out;
    for (const double correlation : m) {
        throw_if_stopped(stop);
        out.own.push_back(population.landscape(correlation, options.index.ridges.front()));
        double explained = 0;
        for (std::size_t j = alpha.size(); j-- > 0;)
            explained = explained * correlation * correlation + alpha[j] * alpha[j];
        out.ideal.push_back(std::max(0.0, truth->moments().null_risk - explained) + noise);
    }
    return out;
}

double approximation_error(const FitOptions& options, std::uint64_t seed, int run) {
    const IndexOptions& index = options.index;
    const auto truth = ground_truth(options.problem.truth);
    double ridge = index.ridges.front();
    if (index.refit != Refit::off) {
        const double samples = index.refit_n > 0 ? index.refit_n : options.problem.n;
        ridge = index.refit_ridges.empty()
                    ? scheduled_ridge(*truth, options.problem.noise_variance(), index.tau, samples)
                    : std::ranges::min(index.refit_ridges);
    }
    Population population(*truth, 0, neurons_of(options, seed, run, index.refit_p > 0 ? index.refit_p : options.p));
    return population.loss(1, population.best_weights(1, ridge));
}

}  // namespace descent
