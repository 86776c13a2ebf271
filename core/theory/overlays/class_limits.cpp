// The limits were set by comparing with simulations: `./dev bench classes` repeats that.
#include "core/theory/overlays/class_limits.hpp"

#include <numbers>
#include "core/learning/learner.hpp"
#include "core/tasks/formula/truth_signs.hpp"

namespace descent {
namespace {

/// The number of equal coordinates that would vary as these do. It is d unless their variances decay.
double effective_dimension(const InputSpace& space) {
    double squares = 0;
    double sum = 0;
    for (int k = 0; k < space.d; ++k) {
        sum += space.variance(k);
        squares += space.variance(k) * space.variance(k);
    }
    return sum * sum / squares;
}

/// Whether the truth's values are roughly a Gaussian around 0, with classes no more unequal than 65 to 35. That rules
/// out u^3, sign(u) and x1*x2.
bool has_gaussian_values(const TruthOptions& truth) {
    const auto [positive_share, flatness, offset] = truth_signs(truth);
    // On the cube, a formula in a few coordinates can have a Gaussian's flatness and still be far from one.
    const double tolerance = truth.space.law->normal || truth.space.law->on_sphere ? 0.035 : 0.008;
    return std::abs(flatness - std::sqrt(2 / std::numbers::pi)) < tolerance && std::abs(offset) < 0.35 &&
           std::abs(positive_share - 0.5) < 0.15;
}

/// In few dimensions, a peak of the mixture's error is much less sharp than predicted. So below 40 dimensions, n
/// must be well past the peak: max(20, 2·d), or max(50, 5·d) with wrong labels.
int least_samples(const FitSpec& spec) {
    const Problem& problem = spec.problem();
    const double coordinates = spec.learner().parameters(problem);
    if (!problem.task->cloud_separation() || coordinates >= 40) return 10;
    return static_cast<int>(std::max(10.0, coordinates) * (problem.label_noise > 0 ? 5 : 2));
}

}  // namespace

std::string why_no_class_prediction(const FitSpec& spec) {
    const Task& task = *spec.problem().task;
    if (task.cloud_separation())
        return spec.learner().features == FeatureKind::coordinates
                   ? ""
                   : "on the Gaussian mixture it covers only the linear model";
    return task.truth() != nullptr ? "" : "for classes it needs the Gaussian mixture or the sign of a formula";
}

std::string_view why_class_prediction_misleads(const FitSpec& spec) {
    const Problem& problem = spec.problem();
    const Learner& learner = spec.learner();
    if (const TruthOptions* truth = problem.task->truth()) {
        if (effective_dimension(truth->space) < 14.5) return "the inputs have too few dimensions";
        if (!has_gaussian_values(*truth)) return "the formula's values are not distributed like a Gaussian around 0";
    }
    if (learner.tangent && learner.tangent->width < (problem.on_sphere() ? 10 : 30)) return "the model is too narrow";
    if (problem.n < least_samples(spec)) return "there are too few samples";
    // Choosing the best ridge needs n ≥ 60/(1 − 2·label_noise)².
    const double clean_samples = problem.n * std::pow(1 - 2 * problem.label_noise, 2);
    return learner.regression->ridges.empty() && clean_samples < 60 ? "there are too few samples to choose a ridge"
                                                                    : "";
}

}  // namespace descent
