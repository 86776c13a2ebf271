// Overlays that show where a model starts to fit every training sample.
#include "core/learning/learner.hpp"
#include "core/learning/losses/loss.hpp"
#include "core/theory/overlays/overlay.hpp"

namespace descent {
namespace {

bool shows_threshold(const FitSpec& spec) {
    const Learner& learner = spec.learner();
    const auto& regression = learner.regression;
    return regression && !regression->least_l1 && !learner.steps && spec.problem().subsample == 1 &&
           (regression->ridgeless() || learner.loss->needs_classes);
}

/// Least squares fits every sample once the rank is n. A loss for classes only has to separate them, which is easier.
Crossing::Test interpolation_test(const FitSpec& spec) {
    if (spec.learner().loss->needs_classes)
        return {&metric::train_error, [](double wrong, int /*samples*/) { return wrong == 0; },
                "Threshold (samples separated)", false};
    return {&metric::rank, [](double rank, int samples) { return rank >= samples; }, "Threshold: exact fits begin",
            true};
}

/// Adds the fields that say where the threshold applies.
Overlay with_threshold_conditions(Overlay overlay) {
    overlay.needs =
        "an exact fit (for least squares, without ridge) and a sweep along which the training error reaches 0";
    overlay.suits = shows_threshold;
    overlay.takes_signs = true;
    overlay.takes_ensembles = true;
    overlay.takes_shift = true;
    overlay.takes_own_samples = true;
    return overlay;
}

}  // namespace

Overlay threshold_overlay() {
    return with_threshold_conditions({.key = "threshold",
                                      .name = "Interpolation threshold",
                                      .help = "Where half of the runs start to fit every training sample: the rank "
                                              "reaches n or, with a classification loss, the classes are separated.",
                                      .pen = {true, 6, 0.55},
                                      .shape = Crossing{interpolation_test}});
}

Overlay regimes_overlay() {
    return with_threshold_conditions(
        {.key = "regimes",
         .name = "Shading of the regimes",
         .help = "Labels the two sides of the threshold. In the interpolating regime, at least nine runs in ten fit "
                 "every training sample.",
         .pen = {true, 0, 0.5},
         .shape = Crossing{interpolation_test, {"Classical regime", "Interpolating regime"}}});
}

}  // namespace descent
