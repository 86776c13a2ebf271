// The overlay that predicts the whole test error curve of a linear or kernel model without fitting it.
#include "core/theory/prediction.hpp"

#include <fmt/format.h>

#include <cmath>

#include "core/base/errors.hpp"
#include "core/learning/learner.hpp"
#include "core/tasks/formula/ground_truth.hpp"
#include "core/theory/class_prediction.hpp"
#include "core/theory/overlays/class_limits.hpp"
#include "core/theory/overlays/overlay.hpp"
#include "core/theory/overlays/prediction_limits.hpp"
#include "core/theory/risks.hpp"
#include "core/theory/spectrum.hpp"

namespace descent {
namespace {

/// The number of random features that approximate the kernel. It is infinite for the linear model, whose coordinates
/// are the modes themselves, and so for the tangent features of linear neurons. For the NTK it is the number of
/// independent weights, about p·d. That choice agrees with simulations, but is no theorem.
double random_features(const FitSpec& spec) {
    const Learner& learner = spec.learner();
    if (!learner.kernel || (learner.tangent && learner.kernel->activation->linear())) return INFINITY;
    return learner.independent_parameters(spec.problem());
}

/// Whether the modes have no formula, and must be estimated from a sample.
bool needs_sample(const FitSpec& spec) {
    if (spec.problem().task->cloud_separation()) return false;
    return spec.problem().space() == nullptr || (spec.learner().kernel && !spec.problem().on_sphere());
}

bool predicts_classes(const FitSpec& spec) {
    return metric::main_error(spec.problem()) == metric::test_error;
}

std::string why_no_online_prediction(const FitSpec& spec) {
    const InputSpace* space = spec.problem().space();
    if (space == nullptr || !space->law->normal || predicts_classes(spec))
        return "for online training it needs Gaussian inputs and a regression task";
    if (spec.learner().step_rule.momentum > 0) return "for online training it needs a momentum of 0";
    return spec.chooses("steps") ? "for online training it needs a single value of steps, not a list" : "";
}

double online_prediction(const OverlayPoint& point) {
    const Learner& learner = point.spec.learner();
    const Problem& problem = point.spec.problem();
    const auto risk =
        online_risk(problem,
                    {static_cast<int>(learner.parameters(problem)), learner.samples_per_step(problem),
                     learner.steps.value(), learner.online_regression.value().step_size(problem), learner.step_rule},
                    point.stop);
    if (!risk) throw SolveError("The predicted error of online training needs a linear truth.");
    return *risk;
}

std::string why_no_prediction(const FitSpec& spec) {
    const Learner& learner = spec.learner();
    if (spec.problem().task->test_shift().moves())
        return "it assumes that test and training inputs have the same distribution";
    if (!spec.problem().samples.empty()) return "it is a mean over random samples, and yours are fixed";
    if (spec.problem().subsample < 1) return "it assumes that each fit uses all samples, so subsample must be 1";
    if (learner.online_regression) return why_no_online_prediction(spec);
    if (learner.features == FeatureKind::coordinates && !learner.trains_on_samples)
        return "for online training it needs the linear model with the squared loss and no ridge";
    const auto& regression = learner.regression;
    if (!regression && learner.steps) return "the model is trained step by step, not solved exactly";
    if (!regression) return "it covers only random features, kernels and the linear model";
    if (regression->has_lasso()) return "it covers ridge, but not the lasso";
    if (spec.members() > 1 && predicts_classes(spec)) return "for an ensemble it needs a regression task";
    if (regression->least_l1) return "it covers the fit of least ℓ2 norm, not of least ℓ1 norm";
    if (learner.steps) return "it is for the exact fit, which gradient descent only approaches";
    if (learner.own_truth) return "a pseudo truth has no fixed spectrum";
    if (!learner.kernel && learner.features != FeatureKind::coordinates)
        return "it covers only random features, kernels and the linear model";
    if (std::string reason =
            predicts_classes(spec) ? why_no_class_prediction(spec) : spec.problem().task->why_no_prediction();
        !reason.empty())
        return reason;
    if (spec.problem().label_noise > 0 && !predicts_classes(spec))
        return "it does not account for wrong labels (label_noise)";
    const InputSpace* space = spec.problem().space();
    if (learner.kernel && space != nullptr && space->law->levels > 0 &&
        25.0 * spec.problem().n > std::pow(space->law->levels, space->d))
        return "it assumes that no sample repeats, but many do once n is above 4% of the possible inputs";
    if (!learner.kernel || spec.problem().d() > 2) return {};
    if (std::isinf(random_features(spec)))
        return regression->ridgeless() ? "it is an approximation for large d, and needs some ridge below d = 3" : "";
    return fmt::format("it is an approximation for large d, and fails for a finite width {}",
                       spec.problem().on_circle() ? "on the circle" : "below d = 3");
}

std::shared_ptr<const Modes> modes_at(const OverlayPoint& point) {
    const Learner& learner = point.spec.learner();
    const Problem& problem = point.spec.problem();
    return learner.kernel ? kernel_modes(problem, *learner.kernel, point.most_samples, point.stop)
                          : coordinate_modes(problem, static_cast<int>(learner.parameters(problem)), point.stop);
}

[[noreturn]] void leave_out(std::string_view reason) {
    throw SolveError(fmt::format("The predicted error is left out where {}: it can be far off there.", reason));
}

[[noreturn]] void leave_out_beyond_sample(const Modes& modes) {
    throw SolveError(
        fmt::format("The predicted error is estimated from {} points, so it is left out where a fit has nearly that "
                    "many effective parameters.",
                    modes.sample_size));
}

double predicted_share(const OverlayPoint& point) {
    const FitSpec& spec = point.spec;
    const Learner& learner = spec.learner();
    const Problem& problem = spec.problem();
    if (const std::string_view reason = why_class_prediction_misleads(spec); !reason.empty()) leave_out(reason);
    const Classification fit{*learner.loss, static_cast<double>(problem.n), problem.label_noise,
                             learner.regression->ridges};
    if (const auto separation = problem.task->cloud_separation())
        return predict_for_mixture(learner.parameters(problem), *separation, fit).error;
    const auto modes = modes_at(point);
    const auto [error, scale] = predict_for_signs(*modes, random_features(spec), problem.noise_variance(), fit);
    const ModeSums sums = modes->at(scale);
    if (sums.learned > modes->most_learned) leave_out_beyond_sample(*modes);
    if (learner.kernel && learns_too_few_modes(sums, random_features(spec))) leave_out("the ridge is very large");
    return error;
}

double prediction_at(const OverlayPoint& point) {
    const FitSpec& spec = point.spec;
    if (!why_no_prediction(spec).empty()) return NAN;
    if (spec.learner().online_regression) return online_prediction(point);
    if (predicts_classes(spec)) {
        const double share = predicted_share(point);
        if (std::isnan(share))
            throw SolveError("The predicted error is left out where its equations could not be solved.");
        return share;
    }
    const Learner& learner = spec.learner();
    const Problem& problem = spec.problem();
    const auto modes = modes_at(point);
    const Prediction prediction = predict(
        *modes, {static_cast<double>(problem.n), random_features(spec), problem.outputs() * problem.noise_variance(),
                 learner.regression->ridges, 1.0 * spec.members()});
    if (!std::isnan(prediction.risk)) {
        if (const std::string_view reason = why_unreliable(prediction, *modes, spec); !reason.empty())
            leave_out(reason);
        return prediction.risk;
    }
    if (modes->sample_size == 0) return NAN;
    leave_out_beyond_sample(*modes);
}

bool prediction_is_estimate(const OverlayPoint& point) {
    const TruthOptions* truth = point.spec.problem().task->truth();
    return needs_sample(point.spec) || (truth != nullptr && spectrum_of(*truth, point.stop)->estimated);
}

/// Along most sweeps the spectrum stays the same. A height then takes microseconds, so up to 400 are added.
/// If each height has a spectrum of its own, 40 are added, and none if that spectrum must be sampled.
int prediction_spare_points(const FitSpec& first, const FitSpec& last) {
    if (first.learner().online_regression) return 0;  // Each height follows all steps from the start.
    const TruthOptions* truth = first.problem().task->truth();
    // Without a truth the modes are sampled, and each number of coordinates or components needs its own sample.
    const Task& last_task = *last.problem().task;
    const bool same_size = first.problem().d() == last_task.dimension() &&
                           (first.learner().kernel || first.values()["p"] == last.values()["p"]);
    const bool same_truth = truth != nullptr && last_task.truth() != nullptr ? *truth == *last_task.truth() : same_size;
    // A height for classes takes a few tenths of a millisecond.
    if (same_truth && first.learner().kernel == last.learner().kernel) return predicts_classes(first) ? 20 : 400;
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
            .help = "The whole curve of the test error or the share misclassified, from theory alone.",
            .pen = {false, 0, 0.5},
            .needs =
                "an exact fit of the linear model, a kernel or (for d ≥ 3) random features or the NTK, or else the "
                "linear model trained online",
            .on_main_error = true,
            .caveats = prediction_caveats,
            .why_not_applicable = why_no_prediction,
            .takes_signs = true,
            .takes_ensembles = true,
            .shape = Height{.at = prediction_at,
                            .estimated = prediction_is_estimate,
                            .spare_points = prediction_spare_points,
                            .seconds = 5e-3,
                            .makes_map = true}};
}

}  // namespace descent
