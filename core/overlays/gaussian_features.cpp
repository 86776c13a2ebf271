// The exact mean error of regression on Gaussian coordinates.
#include "core/models/families.hpp"
#include "core/overlays/overlay.hpp"
#include "core/theory/risks.hpp"

namespace descent {
namespace {

double gaussian_features_at(const OverlayPoint& point) {
    const auto* regression = point.spec.learner().as<CoordinateRegression>();
    if (regression == nullptr || point.spec.learner().steps) return NAN;
    if (const auto* fit = point.spec.learner().as<RidgeRegression>(); fit->least_l1 || !fit->ridgeless()) return NAN;
    return gaussian_feature_risk(point.spec.problem(), regression->coordinates).value_or(NAN);
}

std::vector<std::string> mean_caveat(const FitSpec& spec, const std::string& summary) {
    if (spec.learner().as<CoordinateRegression>() == nullptr || summary == "mean") return {};
    return {
        "is the mean error, which lies above most runs near the peak: choose the mean as the summary to compare "
        "them."};
}

}  // namespace

Overlay gaussian_features_overlay() {
    return {.key = "gaussian_features",
            .name = "Gaussian features (Eq. 12)",
            .help = "The exact mean error of the linear model.",
            .pen = {false, 0, 0.5},
            .needs =
                "the linear model with the exact least ℓ2 norm and no ridge, Gaussian inputs without a decay and a "
                "linear truth",
            .caveats = mean_caveat,
            .height = gaussian_features_at,
            .seconds = 1e-3};
}

}  // namespace descent
