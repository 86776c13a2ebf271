// Overlays for classes: the least possible error, and the largest margin.
#include "core/learning/losses/loss.hpp"
#include "core/theory/overlays/overlay.hpp"

namespace descent {
namespace {

bool has_classes(const FitSpec& spec) {
    return spec.problem().task->classes() > 0;
}

/// Without a ridge, a loss that never reaches 0 ends in the direction of the largest margin.
std::optional<FitSpec> largest_margin_fit(const FitSpec& spec) {
    const Learner& learner = spec.learner();
    if (!has_classes(spec) || !learner.regression) return std::nullopt;
    const Loss& loss = *std::ranges::find_if(losses(), &Loss::never_reaches_zero);
    return spec.with({{"loss", loss.key}, {"solver", std::string("exact")}, {"ridge", 0.0}});
}

}  // namespace

Overlay bayes_overlay() {
    return {
        .key = "bayes",
        .name = "Least possible share (Bayes)",
        .help = "The share that even the best classifier gets wrong, because the classes overlap.",
        .pen = {false, 3, 0.8},
        .needs = "generated classes, not classes from a data file",
        .belongs_on = [](const Quantity& shown) { return shown == metric::test_error; },
        .suits =
            [](const FitSpec& spec) { return has_classes(spec) && !std::isnan(spec.problem().task->least_error()); },
        .takes_signs = true,
        .takes_ensembles = true,
        .takes_shift = true,
        .takes_own_samples = true,
        .shape = Height{.at = [](const OverlayPoint& point) { return point.spec.problem().task->least_error(); },
                        .seconds = 1e-3}};
}

Overlay max_margin_overlay() {
    return {.key = "max_margin",
            .name = "Largest possible margin",
            .help = "The largest margin that the same features reach on the same samples, where they separate them.",
            .pen = {false, 2, 0.6},
            .needs = "a task with classes, and a model with fixed features or a kernel",
            .belongs_on = [](const Quantity& shown) { return shown == metric::margin; },
            .takes_signs = true,
            .takes_shift = true,
            .takes_own_samples = true,
            .shape = Reference{largest_margin_fit, &metric::margin}};
}

}  // namespace descent
