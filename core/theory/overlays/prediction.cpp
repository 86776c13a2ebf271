// The overlay that predicts the whole test error curve of a least-ℓ2 model without fitting it.
#include "core/theory/prediction.hpp"

#include <fmt/format.h>

#include <cmath>

#include "core/base/errors.hpp"
#include "core/learning/learner.hpp"
#include "core/theory/overlays/overlay.hpp"
#include "core/theory/overlays/prediction_limits.hpp"
#include "core/theory/spectrum.hpp"

namespace descent {
namespace {

/// The number of random features that approximate the kernel. It is infinite for the linear model, whose coordinates
/// are the modes themselves.
double random_features(const FitSpec& spec) {
    return spec.learner().kernel ? spec.learner().independent_parameters(spec.problem()) : INFINITY;
}

/// Whether the modes have no formula, and must be estimated from a sample.
bool needs_sample(const FitSpec& spec) {
    return spec.problem().space() == nullptr || (spec.learner().kernel && !spec.problem().on_sphere());
}

std::string why_no_prediction(const FitSpec& spec) {
    const Learner& learner = spec.learner();
    const auto& regression = learner.regression;
    if (!regression) return "the model is trained, and not solved by least squares";
    if (regression->least_l1) return "it is for the least ℓ2 norm";
    if (learner.steps) return "it is for the exact fit, which descent only approaches";
    if (learner.own_truth) return "a pseudo truth has no fixed spectrum";
    if (!learner.kernel && learner.features != FeatureKind::coordinates)
        return "it is for random features, kernels and coordinates";
    if (std::string reason = spec.problem().task->why_no_prediction(); !reason.empty()) return reason;
    const InputSpace* space = spec.problem().space();
    if (learner.kernel && space != nullptr && space->law->levels > 0 &&
        25.0 * spec.problem().n > std::pow(space->law->levels, space->d))
        return "it takes all samples to differ, and from 4% of the possible inputs on, many repeat";
    if (!learner.kernel || spec.problem().d() > 2) return {};
    if (std::isinf(random_features(spec)))
        return regression->ridgeless() ? "it is an approximation for large d, and needs some ridge below d = 3" : "";
    return fmt::format("it is an approximation for large d, and useless for a finite width {}",
                       spec.problem().on_circle() ? "on the circle" : "below d = 3");
}

double prediction_at(const OverlayPoint& point) {
    const FitSpec& spec = point.spec;
    if (!why_no_prediction(spec).empty()) return NAN;
    const Learner& learner = spec.learner();
    const Problem& problem = spec.problem();
    const auto modes = learner.kernel
                           ? kernel_modes(problem, *learner.kernel, point.most_samples, point.stop)
                           : coordinate_modes(problem, static_cast<int>(learner.parameters(problem)), point.stop);
    const Prediction prediction =
        predict(*modes, {static_cast<double>(problem.n), random_features(spec),
                         problem.outputs() * problem.noise_variance(), learner.regression->ridges});
    if (!std::isnan(prediction.risk)) {
        if (const std::string_view reason = why_unreliable(prediction, *modes, spec); !reason.empty())
            throw SolveError(fmt::format("The predicted error is left out where {}: it can be far off there.", reason));
        return prediction.risk;
    }
    if (modes->sample_size == 0) return NAN;
    throw SolveError(fmt::format(
        "The predicted error is estimated from {} points, and ends where a fit learns nearly as many modes.",
        modes->sample_size));
}

bool prediction_is_estimate(const OverlayPoint& point) {
    return needs_sample(point.spec) || spectrum_of(*point.spec.problem().task->truth(), point.stop)->estimated;
}

/// Along most sweeps the spectrum stays the same. A height then takes microseconds, so many can be added.
int prediction_spare_points(const FitSpec& first, const FitSpec& last) {
    const TruthOptions* truth = first.problem().task->truth();
    // Without a truth the modes are sampled, and each number of coordinates or components needs its own sample.
    const Task& last_task = *last.problem().task;
    const bool same_size = first.problem().d() == last_task.dimension() &&
                           (first.learner().kernel || first.values()["p"] == last.values()["p"]);
    const bool same_truth = truth != nullptr && last_task.truth() != nullptr ? *truth == *last_task.truth() : same_size;
    if (same_truth && first.learner().kernel == last.learner().kernel) return 400;
    return needs_sample(first) ? 0 : 40;
}

std::vector<std::string> prediction_caveats(const FitSpec& spec, const std::string& summary) {
    if (summary != "best" || !why_no_prediction(spec).empty()) return {};
    return {"is the mean error, which lies above that of the best run."};
}

}  // namespace

Overlay prediction_overlay() {
    return {.key = "prediction",
            .name = "Predicted mean error",
            .help = "The whole curve from the spectrum alone, with no fit (Simon, Karkada, Ghosh and Belkin 2023).",
            .pen = {false, 0, 0.5},
            .needs = "a least-ℓ2 fit of coordinates, of a kernel or, from d = 3 on, of random features or the NTK",
            .caveats = prediction_caveats,
            .why_not_applicable = why_no_prediction,
            .shape = Height{.at = prediction_at,
                            .estimated = prediction_is_estimate,
                            .spare_points = prediction_spare_points,
                            .seconds = 5e-3,
                            .makes_map = true}};
}

}  // namespace descent
