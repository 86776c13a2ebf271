#include "core/theory/prediction.hpp"

#include <algorithm>
#include <boost/math/tools/minima.hpp>
#include <boost/math/tools/toms748_solve.hpp>
#include <cmath>

namespace descent {
namespace {

/// With n samples, k features and z modes learned, (n − z)·(1 − z/k)·γ = n·ridge. Returns min(n, k) − z for the z that
/// solves this: the number of modes that the ridge keeps from being learned.
double modes_lost_to_ridge(const Regression& regression, double ridge, double gamma) {
    const double push = regression.samples * ridge / gamma;
    if (std::isinf(regression.features) || push == 0) return push;
    const double half_gap = std::abs(regression.features - regression.samples) / 2;
    const double product = push * regression.features;
    return product / (half_gap + std::sqrt(half_gap * half_gap + product));
}

/// The logarithm of the scale at which the number of learned modes satisfies that equation.
double solve_log_scale(const Modes& modes, const Regression& regression, double ridge) {
    const double room = std::min(regression.samples, regression.features);
    const auto excess = [&](double log_scale) {
        const ModeSums sums = modes.at(std::exp(log_scale));
        return std::log((sums.learned + modes_lost_to_ridge(regression, ridge, sums.gamma)) / room);
    };
    const double low = std::log(modes.least_scale);
    const double high = std::log(1e3 * (modes.trace + ridge * std::max(1, modes.sample_size)));
    const double at_low = excess(low);
    if (at_low <= 0) return low;  // There are fewer modes than samples, and all are learned.
    std::uintmax_t most_rounds = 100;
    return boost::math::tools::toms748_solve(
               excess, low, high, at_low, excess(high), [](double a, double b) { return b - a < 1e-12; }, most_rounds)
        .first;
}

// With eigenvalues λ, the truth's power w in each mode, k features, z = Σ λ/(λ + γ), q = Σ (λ/(λ + γ))² and
// κ = γ·(1 − z/k):
//
//     risk + σ² = [Σ w·(γ/(λ + γ) − κλ/(λ + γ)²·k/(k − q)) + σ²] / (1 − overfit)
//     overfit = (q·(k − 2z) + z²) / (n·(k − q))
//
// The code divides through by k, which may be infinite.
Prediction prediction_at_scale(const Modes& modes, const Regression& regression, double log_scale) {
    const double scale = std::exp(log_scale);
    const auto [gamma, z, q, missed, missed_square] = modes.at(scale);
    if (z > modes.most_learned) return {};
    const double k = regression.features;
    const double spare = 1 - q / k;
    // With just as many features as modes, all are learned and the fractions are 0/0.
    const bool all_learned = spare < 1e-9 && q < regression.samples - 0.5;
    const double overfit = (all_learned ? q : (q * (1 - 2 * z / k) + z * z / k) / spare) / regression.samples;
    const double bias = all_learned ? missed : (missed * (z - q) / k + (1 - z / k) * missed_square) / spare;
    const double error = (bias < 1e-22 * modes.truth_power ? 0 : bias) + regression.noise_variance * overfit;
    return {error == 0 ? 0 : overfit < 1 - 1e-9 ? error / (1 - overfit) : INFINITY, scale, overfit};
}

// The prediction at the best ridge. Every scale above that of ridge 0 belongs to some ridge, so it searches over scales
// and never solves for a ridge.
Prediction least_risk(const Modes& modes, const Regression& regression) {
    const double high = std::log(1e4 * modes.trace);
    const double low = std::max(solve_log_scale(modes, regression, 0), high - 60);
    const auto risk = [&](double log_scale) {
        return std::fmin(prediction_at_scale(modes, regression, log_scale).risk, 1e300);
    };
    constexpr int stretches = 32;
    const double width = (high - low) / stretches;
    double best = low;
    double least = INFINITY;
    for (int k = 0; k <= stretches; ++k) {
        if (const double value = risk(low + k * width); value < least) {
            least = value;
            best = low + k * width;
        }
    }
    const auto [between, there] =
        boost::math::tools::brent_find_minima(risk, std::max(low, best - width), best + width, 14);
    return prediction_at_scale(modes, regression, there < least ? between : best);
}

/// The prediction for the ensemble, from that for one member. An endless ensemble has the error of the kernel itself at
/// that member's scale. With K members, 1/K of what a single fit adds to that is left.
/// For the endless ensemble, risk + σ² = [Σ w·(γ/(λ + γ))² + σ²] / (1 − q/n).
Prediction averaged(Prediction single, const Modes& modes, Regression regression) {
    if (regression.members == 1 || !std::isfinite(single.risk)) return single;
    regression.features = INFINITY;
    const double endless = prediction_at_scale(modes, regression, std::log(single.scale)).risk;
    single.risk = std::lerp(endless, single.risk, 1 / regression.members);
    return single;
}

}  // namespace

Prediction predict(const Modes& modes, const Regression& regression) {
    if (!(modes.trace > 0)) return {};
    if (regression.ridges.empty()) return averaged(least_risk(modes, regression), modes, regression);
    Prediction least;
    for (const double ridge : regression.ridges) {
        const Prediction next = averaged(
            prediction_at_scale(modes, regression, solve_log_scale(modes, regression, ridge)), modes, regression);
        if (std::isnan(least.risk) || next.risk < least.risk) least = next;
    }
    return least;
}

}  // namespace descent
