// The exact mean error of regression on Gaussian coordinates.
#include "core/learning/learner.hpp"
#include "core/theory/overlays/overlay.hpp"
#include "core/theory/risks.hpp"

namespace descent {
namespace {

bool fits_coordinates_exactly(const FitSpec& spec) {
    if (spec.learner().features != FeatureKind::coordinates || spec.learner().steps) return false;
    const auto& fit = spec.learner().regression;
    return !fit->least_l1 && fit->ridgeless() && spec.problem().standard_normal();
}

double gaussian_features_at(const OverlayPoint& point) {
    const Problem& problem = point.spec.problem();
    return gaussian_feature_risk(problem, static_cast<int>(point.spec.learner().parameters(problem))).value_or(NAN);
}

std::vector<std::string> mean_caveat(const FitSpec& spec, const std::string& summary) {
    if (spec.learner().features != FeatureKind::coordinates || summary == "mean") return {};
    return {
        "is the mean error, which lies above most runs near the peak: choose the mean as the summary to compare "
        "them."};
}

}  // namespace

Overlay gaussian_features_overlay() {
    return {.key = "gaussian_features",
            .name = "Exact mean error",
            .source = "Ju et al., Eq. 12",
            .help = "The exact mean error of the linear model.",
            .pen = {false, 0, 0.5},
            .needs =
                "the linear model with the exact least ℓ2 norm and no ridge, Gaussian inputs without a decay and a "
                "linear truth",
            .caveats = mean_caveat,
            .suits = fits_coordinates_exactly,
            .shape = Height{.at = gaussian_features_at, .seconds = 1e-3}};
}

}  // namespace descent
