// The exact mean error of regression on Gaussian coordinates.
#include "core/models/families.hpp"
#include "core/overlays/overlay.hpp"
#include "core/theory/risks.hpp"

namespace descent {
namespace {

double gaussian_features_at(const OverlayPoint& point) {
    const auto* regression = point.spec.learner().as<CoordinateRegression>();
    if (regression == nullptr || !regression->least_l2_without_ridge) return NAN;
    return gaussian_feature_risk(point.spec.problem(), regression->coordinates).value_or(NAN);
}

}  // namespace

Overlay gaussian_features_overlay() {
    return {.key = "gaussian_features",
            .name = "Gaussian features (Eq. 12)",
            .help = "The exact mean error of the linear model.",
            .pen = {false, 0, 0.5},
            .needs = "the linear model with least ℓ2 norm, Gaussian inputs and a linear truth",
            .height = gaussian_features_at,
            .seconds = 1e-3};
}

}  // namespace descent
