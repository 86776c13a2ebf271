// Overlays for any model: the error of learning nothing, and the error that no amount of data removes.
#include "core/learning/learner.hpp"
#include "core/learning/probes/subspace.hpp"
#include "core/tasks/formula/truth_signs.hpp"
#include "core/tasks/run_data.hpp"
#include "core/theory/overlays/overlay.hpp"
#include "core/theory/spectrum.hpp"

namespace descent {
namespace {

bool is_shifted(const OverlayPoint& point) {
    return point.spec.problem().task->test_shift().moves();
}

/// The truth's moments are known only for the training inputs, so shifted ones are sampled.
Sample shifted_sample(const OverlayPoint& point) {
    const Problem& problem = point.spec.problem();
    const Index count = std::clamp(1'000'000 / problem.d(), 1024, 16384);
    return problem.task->draw(problem, {point.seed, 0}, Purpose::test_inputs, count, {}, point.stop);
}

double null_risk_at(const OverlayPoint& point) {
    const Problem& problem = point.spec.problem();
    if (point.spec.learner().own_truth) return NAN;
    if (!is_shifted(point) || problem.task->labels_by_sign()) return problem.null_risk();
    const Sample test = shifted_sample(point);
    return mean_square(test.weighted(test.truth));
}

double commonest_class_at(const OverlayPoint& point) {
    const Task& task = *point.spec.problem().task;
    if (!is_shifted(point)) return 1 - task.commonest_share();
    const double positive = (shifted_sample(point).truth.array() > 0).cast<double>().mean();
    return truth_signs(*task.truth()).positive_share > 0.5 ? 1 - positive : positive;
}

double chance_at(const OverlayPoint& point) {
    const Problem& problem = point.spec.problem();
    const bool one_direction = !point.spec.learner().trains_neurons || hidden_directions(problem).cols() == 1;
    return one_direction ? 1 / std::sqrt(problem.d()) : NAN;
}

bool has_floor(const FitSpec& spec) {
    return !zero_modes_of(spec.learner(), spec.problem()).empty() && !spec.learner().own_truth;
}

double floor_at(const OverlayPoint& point) {
    const ZeroModes modes = zero_modes_of(point.spec.learner(), point.spec.problem());
    return spectrum_of(*point.spec.problem().task->truth(), point.stop)->power_in(modes).value_or(NAN);
}

}  // namespace

Overlay null_risk_overlay() {
    return {.key = "null_risk",
            .name = "Learning nothing (null risk)",
            .help = "The error of always predicting zero, or the mean of standardised data, or the commonest class.",
            .pen = {true, 1, 0.7},
            .name_for = [](const FitSpec& spec) { return "Predicting " + spec.problem().baseline() + " (null risk)"; },
            .belongs_on = [](const Quantity& shown) { return shown.kind == Quantity::Kind::risk; },
            .takes_signs = true,
            .takes_ensembles = true,
            .takes_shift = true,
            .takes_own_samples = true,
            .on_by_default = true,
            .shape = Height{.at = null_risk_at, .estimated = is_shifted, .scales_axes = true, .baseline = true}};
}

Overlay commonest_class_overlay() {
    return {.key = "commonest_class",
            .name = "Predicting the commonest class",
            .help = "The share misclassified by always answering the commonest class.",
            .pen = {true, 1, 0.7},
            .belongs_on = [](const Quantity& shown) { return shown.kind == Quantity::Kind::share_wrong; },
            .suits = [](const FitSpec& spec) { return spec.problem().task->classes() > 0; },
            .takes_signs = true,
            .takes_ensembles = true,
            .takes_shift = true,
            .takes_own_samples = true,
            .on_by_default = true,
            .part_of = "null_risk",
            .shape = Height{.at = commonest_class_at, .estimated = is_shifted, .baseline = true}};
}

Overlay chance_overlay() {
    return {.key = "chance",
            .name = "Chance level 1/√d",
            .help = "The typical correlation of a random direction.",
            .pen = {true, 3, 0.8},
            .belongs_on = [](const Quantity& shown) { return shown == metric::correlation; },
            .suits = [](const FitSpec& spec) { return spec.model().seeks_direction(); },
            .takes_signs = true,
            .takes_ensembles = true,
            .takes_shift = true,
            .takes_own_samples = true,
            .on_by_default = true,
            .shape = Height{.at = chance_at, .baseline = true}};
}

Overlay floor_overlay() {
    return {.key = "floor",
            .name = "Least possible error",
            .source = "Ju et al., Prop. 2",
            .help =
                "The part of the truth in degrees that the kernel cannot learn: 3, 5, 7, … for one ReLU layer without "
                "a bias.",
            .pen = {false, 3, 0.8},
            .needs = "a kernel that cannot learn some degrees, such as one ReLU layer without a bias on the sphere",
            .belongs_on = [](const Quantity& shown) { return shown == metric::test_mse || shown == metric::bias_mse; },
            .suits = has_floor,
            .takes_ensembles = true,
            .takes_own_samples = true,
            .shape = Height{.at = floor_at, .seconds = 0.1}};
}

}  // namespace descent
