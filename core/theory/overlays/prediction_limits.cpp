// The theory is exact only for many samples in many dimensions, with Gaussian features. Each limit here marks where one
// of these fails enough to matter. They were set by comparing with simulations: `./dev bench prediction` repeats that.
#include "core/theory/overlays/prediction_limits.hpp"

#include "core/learning/learner.hpp"

namespace descent {
namespace {

bool chooses_ridge(const FitSpec& spec) {
    return spec.learner().regression->ridges.size() != 1;
}

/// Whether the fit has about as many parameters as samples, and little ridge.
bool is_at_peak(const Prediction& prediction, const FitSpec& spec) {
    const double ratio = spec.problem().n / spec.learner().capacity(spec.problem());
    return prediction.overfit > 0.5 && ratio > 1 / 1.8 && ratio < 1.8;
}

/// A fit varies little between runs only if enough samples are left over from fitting noise: n·(1 − overfit). A file
/// needs more, because its scaling is estimated from the training rows, which the theory ignores.
bool has_too_few_samples(const Prediction& prediction, const FitSpec& spec) {
    const double n = spec.problem().n;
    const bool finite_pool = !spec.problem().task->endless();
    const double needed = finite_pool ? 30 : spec.learner().kernel ? 7 : 5.5;
    if (chooses_ridge(spec) && n < 20) return true;
    return is_at_peak(prediction, spec) ? finite_pool && n < needed : !(n * (1 - prediction.overfit) > needed);
}

/// Whether too few features, and not too few samples, raise the error by more than that factor.
bool is_limited_by_width(const Prediction& prediction, const ModeSums& sums, const FitSpec& spec, double factor) {
    const double features = spec.learner().independent_parameters(spec.problem());
    const double from_width = sums.missed * (sums.learned - sums.learned_square) / (features - sums.learned_square);
    return sums.missed > factor * sums.missed_square && from_width > 0.3 * prediction.risk * (1 - prediction.overfit);
}

/// In few dimensions, features are far from Gaussian. That rules out a finite width below d = 5, a small or a chosen
/// ridge below d = 8, and strong overfitting below d = 15.
bool has_too_few_dimensions(const Prediction& prediction, const ModeSums& sums, const FitSpec& spec) {
    const int d = spec.problem().d();
    if (d < 5 && std::isfinite(spec.learner().parameters(spec.problem()))) return true;
    if (d < 8)
        return prediction.overfit > 0.2 || chooses_ridge(spec) || is_limited_by_width(prediction, sums, spec, 1.75);
    return d < 15 && prediction.overfit > 0.6 && !is_at_peak(prediction, spec);
}

/// True for most NTKs of fewer than 10 neurons, off the sphere for those of fewer than 30 with little ridge, and for
/// random Fourier features whose number limits the fit.
bool is_too_narrow(const Prediction& prediction, const ModeSums& sums, const FitSpec& spec) {
    const Activation* activation = spec.learner().kernel.value().activation;
    const auto& tangent = spec.learner().tangent;
    const bool few_neurons = tangent && tangent->width < 10;
    const bool underfits = few_neurons && spec.learner().capacity(spec.problem()) < spec.problem().n;
    if (few_neurons && !spec.problem().on_sphere()) return true;
    if (few_neurons && prediction.overfit > 0.2 && !(underfits && activation->kinked())) return true;
    if (tangent && tangent->width < 30 && !spec.problem().on_sphere() && prediction.overfit > 0.4) return true;
    // Fourier features, which have no activation, vary less than Gaussian ones.
    return (few_neurons || activation == nullptr) && is_limited_by_width(prediction, sums, spec, 3);
}

/// Whether a few points of the sample decide the error, as measured by their leverage.
bool has_unusual_inputs(const Prediction& prediction, const Modes& modes, const FitSpec& spec) {
    const Unevenness uneven = modes.unevenness_at(prediction.scale);
    // For z Gaussian modes the leverage's moment is 1 + 2/z. An excess matters more the more the fit overfits.
    const double usual_moment = 1 + 2 / std::max(1.0, modes.at(prediction.scale).learned);
    const double overfit = is_at_peak(prediction, spec) ? 0.55 : prediction.overfit;
    return uneven.leverage_moment > usual_moment + std::min(1.0, 0.27 * (1 - overfit) / overfit) ||
           uneven.leverage_at_errors > 1.25 || uneven.leverage_at_errors < 0.85 ||
           uneven.sampling_error > (spec.problem().task->endless() ? 0.11 : 0.17);
}

}  // namespace

std::string_view why_unreliable(const Prediction& prediction, const Modes& modes, const FitSpec& spec) {
    if (spec.learner().kernel) {
        const ModeSums sums = modes.at(prediction.scale);
        if (has_too_few_dimensions(prediction, sums, spec)) return "the inputs have too few dimensions for this fit";
        if (is_too_narrow(prediction, sums, spec)) return "the model is too narrow";
    }
    if (has_too_few_samples(prediction, spec)) return "there are too few samples";
    if (has_unusual_inputs(prediction, modes, spec)) return "a few unusual inputs decide the error";
    if (prediction.risk < modes.least_known_risk)
        return "the error is tiny and the truth's spectrum is only an estimate";
    return {};
}

}  // namespace descent
