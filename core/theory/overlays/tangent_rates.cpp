// Ju et al.'s rates, in the limit of large q and m. Errors are squared here, so their powers are twice the paper's.
#include "core/learning/learner.hpp"
#include "core/theory/overlays/overlay.hpp"
#include "core/theory/spectrum.hpp"

namespace descent {
namespace {

using Slope = std::optional<double>;

/// Null unless the fit is the one in their theorems: an exact ReLU NTK fit on the sphere, without bias or ridge.
const TangentFeatures* tangent_on_sphere(const FitSpec& spec) {
    const auto& tangent = spec.learner().tangent;
    const bool plain = tangent && tangent->rectified && spec.learner().regression->ridgeless() &&
                       !spec.learner().bias && !spec.learner().steps;
    return plain && spec.problem().on_sphere() ? &*tangent : nullptr;
}

/// The `needs` of a rate: the fit that `tangent_on_sphere` accepts, and then these further conditions.
std::string tangent_rate_needs(const std::string& more) {
    return "an exact ReLU NTK fit on the sphere, without bias or ridge, " + more;
}

bool has_learnable_truth(const OverlayPoint& point) {
    const TruthOptions* truth = point.spec.problem().task->truth();
    return point.spec.learner().own_truth ||
           (truth != nullptr && spectrum_of(*truth, point.stop)->odd_power_from_three == 0);
}

Slope theorem_1_rate(const FitSpec& spec, const Quantity& quantity, const std::string& over) {
    const TangentFeatures* tangent = tangent_on_sphere(spec);
    if (tangent == nullptr || quantity != metric::test_mse) return std::nullopt;
    return over == "n" || (over == "p" && std::isfinite(tangent->width)) ? Slope(-1) : std::nullopt;
}

/// The bound is J·n·‖ε‖², where ‖ε‖² itself grows like n unless it is held fixed.
Slope proposition_4_rate(const FitSpec& spec, const Quantity& quantity, const std::string& over) {
    if (tangent_on_sphere(spec) == nullptr || over != "n" || quantity != metric::noise_mse) return std::nullopt;
    return 2 * spec.problem().d() - (spec.problem().noise_kind == NoiseKind::sd ? 0 : 1);
}

/// The slope of the error without noise, or of its square: Prop. 5 for a bounded g, and Prop. 54 otherwise. Returns
/// none for other quantities, and for a pseudo truth with the other kind of g.
template <bool bounded_g>
Slope noise_free_rate(const FitSpec& spec, const Quantity& quantity, const std::string& over) {
    const auto& g = spec.learner().own_truth;
    if (tangent_on_sphere(spec) == nullptr || over != "n" || (g && std::isfinite(g->sup) != bounded_g))
        return std::nullopt;
    const double slope = bounded_g ? -0.5 : -0.5 / (spec.problem().d() - 1);
    const bool clean = spec.problem().noise == 0;
    if (quantity == metric::bias_mse || (clean && quantity == metric::test_mse)) return 2 * slope;
    return clean && quantity == metric::model_error ? Slope(slope) : std::nullopt;
}

}  // namespace

Overlay theorem_1_overlay() {
    return {.key = "theorem_1",
            .name = "Rate of the error bound",
            .source = "Ju et al., Thm. 1",
            .help = "A slope of −1 in n or p. Only the slope matters, not the height.",
            .pen = {true, 0, 0.6},
            .needs = tangent_rate_needs("a learnable truth, and a plot of the error against n or p"),
            .shape = Rate{.slope = theorem_1_rate, .covers = has_learnable_truth}};
}

Overlay proposition_4_overlay() {
    return {.key = "proposition_4",
            .name = "Rate of the noise bound",
            .source = "Ju et al., Prop. 4",
            .help = "How the bound on the noise part grows with n. Only the slope matters, not the height.",
            .pen = {true, 2, 0.6},
            .needs = tangent_rate_needs("and a plot of the error from noise against n"),
            .shape = Rate{.slope = proposition_4_rate}};
}

Overlay proposition_5_overlay() {
    return {.key = "proposition_5",
            .name = "Rate without noise",
            .source = "Ju et al., Prop. 5",
            .help = "n^−½ in error, for a bounded g. Only the slope matters, not the height.",
            .pen = {true, 4, 0.6},
            .needs = tangent_rate_needs("a learnable truth, and a plot of the error without noise against n"),
            .shape = Rate{.slope = noise_free_rate<true>, .covers = has_learnable_truth}};
}

Overlay proposition_54_overlay() {
    return {.key = "proposition_54",
            .name = "Rate for a point mass",
            .source = "Ju et al., Prop. 54",
            .help = "n^(−1/2(d−1)) in error, for g = δ. Only the slope matters, not the height.",
            .pen = {true, 5, 0.6},
            .needs = tangent_rate_needs("a learnable truth, and a plot of the error without noise against n"),
            .shape = Rate{.slope = noise_free_rate<false>, .covers = has_learnable_truth}};
}

}  // namespace descent
