// Heights from the theory of the NTK.
#include "core/models/families.hpp"
#include "core/overlays/overlay.hpp"
#include "core/theory/prediction.hpp"
#include "core/theory/risks.hpp"

namespace descent {
namespace {

std::optional<FitSpec> infinite_twin(const FitSpec& spec) {
    const auto* tangent = spec.learner().as<TangentRegression>();
    if (tangent == nullptr || tangent->limit.empty() || spec.learner().own_truth) return std::nullopt;
    return spec.with(tangent->limit);
}

double learning_curve_at(const OverlayPoint& point) {
    const Learner& learner = point.spec.learner();
    const auto* tangent = learner.as<TangentRegression>();
    if (tangent == nullptr || !point.spec.problem().on_sphere() || learner.own_truth) return NAN;
    const Problem& problem = point.spec.problem();
    return predicted_risk(
        *kernel_modes(problem, learner.kernel.value(), point.most_samples, point.stop),
        {static_cast<double>(problem.n), INFINITY, problem.noise_variance(), learner.as<RidgeRegression>()->ridges});
}

std::vector<std::string> exact_fit_caveat(const FitSpec& spec, const std::string& /*summary*/) {
    if (spec.learner().as<TangentRegression>() == nullptr || !spec.learner().steps) return {};
    return {"is for the exact fit, which descent only approaches: set solver to exact to compare them."};
}

double lemma_40_at(const OverlayPoint& point) {
    const Learner& learner = point.spec.learner();
    const Problem& problem = point.spec.problem();
    const auto* tangent = learner.as<TangentRegression>();
    if (tangent == nullptr || !tangent->rectified || !problem.on_sphere() || learner.bias) return NAN;
    return least_eigenvalue_bound(problem.n, problem.d()).value_or(NAN);
}

}  // namespace

Overlay limit_overlay() {
    return {.key = "limit",
            .name = "Limit p → ∞",
            .help = "The error of the infinitely wide NTK on the same data.",
            .pen = {false, 2, 0.6},
            .needs = "an ntk curve without a pseudo truth",
            .caveats = exact_fit_caveat,
            .twin = infinite_twin};
}

Overlay learning_curve_overlay() {
    return {.key = "learning_curve",
            .name = "Predicted kernel learning curve",
            .help = "An approximation of the infinitely wide NTK's mean error, from the kernel's eigenvalues.",
            .pen = {false, 4, 0.6},
            .needs = "an NTK on the sphere, without a pseudo truth",
            .caveats = exact_fit_caveat,
            .height = learning_curve_at,
            .seconds = 0.2};
}

Overlay lemma_40_overlay() {
    return {.key = "lemma_40",
            .name = "Bound of Lemma 40",
            .help = "An upper bound on the least eigenvalue.",
            .pen = {false, 1, 0.6},
            .needs = "a ReLU NTK without bias on the sphere, and n ≥ π(d − 1)",
            .belongs_on = [](const Quantity& shown) { return shown == metric::min_eig(); },

            .height = lemma_40_at};
}

}  // namespace descent
