// Heights from the theory of the NTK.
#include "core/models/families.hpp"
#include "core/numerics/memo.hpp"
#include "core/overlays/overlay.hpp"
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
    static Memo<std::string, double> memo(256);
    return *memo.get(point.spec.with(tangent->limit).signature(), [&] {
        return predicted_kernel_risk(point.spec.problem(), learner.kernel.value(), tangent->ridge, point.stop);
    });
}

double lemma_40_at(const OverlayPoint& point) {
    const Learner& learner = point.spec.learner();
    const Problem& problem = point.spec.problem();
    if (learner.as<TangentRegression>() == nullptr || !problem.on_sphere() || learner.bias) return NAN;
    return least_eigenvalue_bound(problem.n, problem.d()).value_or(NAN);
}

}  // namespace

Overlay limit_overlay() {
    return {.key = "limit",
            .name = "Limit p → ∞",
            .help = "The error of the infinitely wide NTK on the same data.",
            .pen = {false, 2, 0.6},
            .needs = "an ntk curve",
            .twin = infinite_twin,
            .seconds = 1};
}

Overlay learning_curve_overlay() {
    return {.key = "learning_curve",
            .name = "Predicted kernel learning curve",
            .help = "An approximation from the kernel's eigenvalues.",
            .pen = {false, 4, 0.6},
            .needs = "an NTK on the sphere",
            .height = learning_curve_at,
            .seconds = 0.2};
}

Overlay lemma_40_overlay() {
    return {.key = "lemma_40",
            .name = "Bound of Lemma 40",
            .help = "An upper bound on the least eigenvalue.",
            .pen = {false, 1, 0.6},
            .needs = "an NTK without bias on the sphere",
            .belongs_on = [](const Quantity& shown) { return shown == metric::min_eig(); },
            .needs_plot = "the least eigenvalue",
            .height = lemma_40_at};
}

}  // namespace descent
