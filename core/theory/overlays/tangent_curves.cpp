// Overlays from the theory of the NTK: its limit of infinite width, its learning curve, and a bound on its least
// eigenvalue.
#include "core/learning/learner.hpp"
#include "core/theory/overlays/overlay.hpp"
#include "core/theory/prediction.hpp"
#include "core/theory/risks.hpp"

namespace descent {
namespace {

std::optional<FitSpec> infinite_width_fit(const FitSpec& spec) {
    if (spec.learner().wide_limit.empty() || spec.learner().own_truth) return std::nullopt;
    return spec.with(spec.learner().wide_limit);
}

/// A rich network does not become its kernel however wide it is, so for a network the line has another name.
std::string limit_name(const FitSpec& spec) {
    return spec.learner().trains_neurons ? "Its infinite-width kernel (the lazy limit)" : "";
}

bool has_learning_curve(const FitSpec& spec) {
    return spec.learner().tangent.has_value() && spec.problem().on_sphere() && !spec.learner().own_truth;
}

/// The prediction for infinitely many features. It is good for larger d or with a ridge, and loose on the circle
/// without one.
double learning_curve_at(const OverlayPoint& point) {
    const Learner& learner = point.spec.learner();
    const Problem& problem = point.spec.problem();
    return predict(*kernel_modes(problem, learner.kernel.value(), point.most_samples, point.stop),
                   {static_cast<double>(problem.n), INFINITY, problem.noise_variance(), learner.regression->ridges})
        .risk;
}

std::vector<std::string> exact_fit_caveat(const FitSpec& spec, const std::string& /*summary*/) {
    if (!spec.learner().tangent || !spec.learner().steps) return {};
    return {"is for the exact fit, which gradient descent only approaches: set solver to exact to compare them."};
}

bool in_lemma_40(const FitSpec& spec) {
    const auto& tangent = spec.learner().tangent;
    return tangent && tangent->rectified && spec.problem().on_sphere() && !spec.learner().bias;
}

double lemma_40_at(const OverlayPoint& point) {
    return least_eigenvalue_bound(point.spec.problem().n, point.spec.problem().d()).value_or(NAN);
}

}  // namespace

Overlay limit_overlay() {
    return {.key = "limit",
            .name = "Infinite width, p → ∞",
            .help = "The error of the exact fit with the curve's infinitely wide tangent kernel, on the same data.",
            .pen = {false, 2, 0.6},
            .needs =
                "an NTK curve without a pseudo truth, or a network under µP that gradient descent trains on a fixed "
                "sample, with init_scale 1, a trained output layer and no weight decay or final ridge",
            .name_for = limit_name,
            .on_main_error = true,
            .caveats = exact_fit_caveat,
            .takes_signs = true,
            .takes_ensembles = true,
            .takes_shift = true,
            .takes_own_samples = true,
            .shape = Reference{infinite_width_fit}};
}

Overlay learning_curve_overlay() {
    return {.key = "learning_curve",
            .name = "Predicted kernel learning curve",
            .help = "An approximation of the infinitely wide NTK's mean error, from the kernel's eigenvalues.",
            .pen = {false, 4, 0.6},
            .needs = "an NTK on the sphere, without a pseudo truth",
            .caveats = exact_fit_caveat,
            .suits = has_learning_curve,
            .shape = Height{.at = learning_curve_at, .seconds = 0.2}};
}

Overlay lemma_40_overlay() {
    return {.key = "lemma_40",
            .name = "Bound on the least eigenvalue",
            .source = "Ju et al., Lemma 40",
            .help = "An upper bound on the least eigenvalue.",
            .pen = {false, 1, 0.6},
            .needs = "a ReLU NTK without bias on the sphere, and n ≥ π(d − 1)",
            .belongs_on = [](const Quantity& shown) { return shown == metric::min_eig; },
            .suits = in_lemma_40,
            .takes_shift = true,
            .shape = Height{.at = lemma_40_at}};
}

}  // namespace descent
