// The sharpness above which gradient descent is unstable.
#include "core/learning/learner.hpp"
#include "core/theory/overlays/overlay.hpp"

namespace descent {

Overlay stability_overlay() {
    return {.key = "stability",
            .name = "Limit of stability",
            .help = "(2 + 2β)/η. Where the sharpness is higher, each gradient step overshoots more than the last.",
            .pen = {false, 3, 0.8},
            .needs = "gradient descent with a constant step_size that is given as one number",
            .belongs_on = [](const Quantity& shown) { return shown == metric::sharpness; },
            .suits = [](const FitSpec& spec) { return spec.learner().stable_below.has_value(); },
            .takes_signs = true,
            .takes_ensembles = true,
            .takes_shift = true,
            .takes_own_samples = true,
            .shape = Height{.at = [](const OverlayPoint& point) {
                return point.spec.learner().stable_below.value_or(NAN);
            }}};
}

}  // namespace descent
