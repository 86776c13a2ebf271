// Overlays for any model: the error of learning nothing, the error that no amount of data removes, and where
// interpolation starts.
#include "core/learning/learner.hpp"
#include "core/learning/probes/subspace.hpp"
#include "core/theory/overlays/overlay.hpp"
#include "core/theory/spectrum.hpp"

namespace descent {
namespace {

double null_risk_at(const OverlayPoint& point) {
    return point.spec.learner().own_truth ? NAN : point.spec.problem().task->null_risk();
}

double chance_at(const OverlayPoint& point) {
    const Problem& problem = point.spec.problem();
    const bool one_direction = !point.spec.learner().trains_neurons || hidden_directions(problem).cols() == 1;
    return one_direction ? 1 / std::sqrt(problem.d()) : NAN;
}

bool has_floor(const FitSpec& spec) {
    return !zero_modes_of(spec.learner(), spec.problem()).empty() && !spec.learner().own_truth;
}

bool shows_rank(const FitSpec& spec) {
    const auto& regression = spec.learner().regression;
    return regression && regression->ridgeless() && !regression->least_l1 && !spec.learner().steps;
}

bool has_full_rank(double rank, int samples) {
    return rank >= samples;
}

double floor_at(const OverlayPoint& point) {
    const ZeroModes modes = zero_modes_of(point.spec.learner(), point.spec.problem());
    return spectrum_of(*point.spec.problem().task->truth(), point.stop)->power_in(modes).value_or(NAN);
}

}  // namespace

Overlay null_risk_overlay() {
    return {.key = "null_risk",
            .name = "Learning nothing (null risk)",
            .help = "The error of always predicting zero; on standardised data, of predicting the mean.",
            .pen = {true, 1, 0.7},
            .name_for =
                [](const FitSpec& spec) { return "Predicting " + spec.problem().task->baseline() + " (null risk)"; },
            .belongs_on = [](const Quantity& shown) { return shown.kind == Quantity::Kind::risk; },
            .on_by_default = true,
            .shape = Height{.at = null_risk_at, .scales_axes = true, .baseline = true}};
}

Overlay chance_overlay() {
    return {.key = "chance",
            .name = "Chance level 1/√d",
            .help = "The typical correlation of a random direction.",
            .pen = {true, 3, 0.8},
            .belongs_on = [](const Quantity& shown) { return shown == metric::correlation; },
            .suits = [](const FitSpec& spec) { return spec.model().seeks_direction(); },
            .on_by_default = true,
            .shape = Height{.at = chance_at, .baseline = true}};
}

Overlay floor_overlay() {
    return {
        .key = "floor",
        .name = "Least possible error",
        .source = "Ju et al., Prop. 2",
        .help =
            "The power in the degrees that the curve's kernel lacks: for one ReLU layer without a bias, 3, 5, 7, ….",
        .pen = {false, 3, 0.8},
        .needs = "a kernel that lacks whole degrees, as one ReLU layer without a bias does on the sphere",
        .belongs_on = [](const Quantity& shown) { return shown == metric::test_mse || shown == metric::bias_mse; },
        .suits = has_floor,
        .shape = Height{.at = floor_at, .seconds = 0.1}};
}

Overlay threshold_overlay() {
    return {.key = "threshold",
            .name = "Interpolation threshold",
            .help = "Where the rank is seen to reach n in half of the runs.",
            .pen = {true, 6, 0.55},
            .needs = "an exact least-ℓ2 fit without ridge, and a sweep along which its rank reaches n",
            .suits = shows_rank,
            .shape = Crossing{&metric::rank, has_full_rank, "Threshold (rank = n)"}};
}

Overlay regimes_overlay() {
    return {.key = "regimes",
            .name = "Shading of the regimes",
            .help =
                "Names the two sides of the threshold: in the interpolating one, at least nine runs in ten fit every "
                "sample.",
            .pen = {true, 0, 0.5},
            .needs = "an exact fit without ridge, and a sweep along which it comes to fit every sample",
            .suits = shows_rank,
            .shape = Crossing{&metric::rank, has_full_rank, "", {"Classical regime", "Interpolating regime"}}};
}

}  // namespace descent
