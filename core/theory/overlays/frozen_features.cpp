// Bietti et al.'s approximation error and rates.
#include <algorithm>

#include "core/base/errors.hpp"
#include "core/learning/learner.hpp"
#include "core/math/statistics.hpp"
#include "core/quantities/quantities.hpp"
#include "core/tasks/run_data.hpp"
#include "core/theory/overlays/overlay.hpp"

namespace descent {
namespace {

/// The median over up to nine runs. Each has a closed form for its own neurons, up to the end of the Hermite series.
double approximation_at(const OverlayPoint& point) {
    const auto& network = point.spec.learner().shared_direction;
    std::vector<double> errors;
    for (int run = 0; run < std::min(point.runs, 9); ++run) {
        throw_if_stopped(point.stop);
        errors.push_back(
            network->approximation_error(point.spec.problem(), {point.seed, run, point.spec.problem().redraw}));
    }
    return median_and_quartiles(errors).centre;
}

/// The `needs` of a rate that is drawn on a plot of that quantity.
std::string single_index_rate_needs(const std::string& plotted) {
    return "the single-index network with τ > 1 on Gaussian samples, and a plot of " + plotted + " against n";
}

/// The β of Section 4, if the fit is one that Bietti et al.'s theorems are about.
std::optional<double> exponent_in_theorems(const FitSpec& spec) {
    const auto& network = spec.learner().shared_direction;
    if (!network || !spec.problem().standard_normal() || !spec.learner().trains_on_samples) return std::nullopt;
    return network->approximation_exponent;
}

std::optional<double> theorem_6_1_rate(const FitSpec& spec, const Quantity& quantity, const std::string& over) {
    const bool applies = exponent_in_theorems(spec) && over == "n" && quantity == misalignment();
    return applies ? std::optional(-1.0) : std::nullopt;
}

/// The slope of the test error: −β/(β + 1) after a refit, and −β/(β + 5) before it. Returns none unless the quantity is
/// the error that is asked for.
template <bool after_refit>
std::optional<double> risk_rate(const FitSpec& spec, const Quantity& quantity, const std::string& over) {
    if (over != "n" && !(after_refit && over == "refit_n")) return std::nullopt;
    if (quantity != metric::test_mse && quantity != metric::test_mse_before_refit) return std::nullopt;
    const auto beta = exponent_in_theorems(spec);
    if (!beta) return std::nullopt;
    const bool refitted = quantity == metric::test_mse && spec.learner().shared_direction->refits;
    return refitted == after_refit ? std::optional(-*beta / (*beta + (after_refit ? 1 : 5))) : std::nullopt;
}

}  // namespace

Overlay approximation_overlay() {
    return {.key = "approximation",
            .name = "What the features miss",
            .source = "Bietti et al., Sec. 4",
            .help = "The error that the frozen features leave even with the true direction and infinite data.",
            .pen = {false, 5, 0.6},
            .needs =
                "the single-index network with p ≤ 2000 and a learned link, Gaussian inputs and a truth that depends "
                "only on u",
            .suits = [](const FitSpec& spec) { return spec.learner().has_landscape(spec.problem()); },
            .shape = Height{.at = approximation_at, .seconds = 2}};
}

Overlay theorem_6_1_overlay() {
    return {.key = "theorem_6_1",
            .name = "Rate of finding the direction",
            .source = "Bietti et al., Thm. 6.1",
            .help = "1 − |m| falls like 1/n. Only the slope matters, not the height.",
            .pen = {true, 0, 0.6},
            .needs = single_index_rate_needs("1 − |m|"),
            .shape = Rate{.slope = theorem_6_1_rate}};
}

Overlay corollary_6_2_overlay() {
    return {.key = "corollary_6_2",
            .name = "Rate before a refit",
            .source = "Bietti et al., Cor. 6.2",
            .help = "n^(−β/(β+5)), without a refit. Only the slope matters, not the height.",
            .pen = {true, 2, 0.6},
            .needs = single_index_rate_needs("the error before any refit"),
            .shape = Rate{.slope = risk_rate<false>}};
}

Overlay corollary_6_4_overlay() {
    return {.key = "corollary_6_4",
            .name = "Rate after a refit",
            .source = "Bietti et al., Cor. 6.4",
            .help = "n^(−β/(β+1)), with a refit. Only the slope matters, not the height.",
            .pen = {true, 4, 0.6},
            .needs = single_index_rate_needs("the error after a refit"),
            .shape = Rate{.slope = risk_rate<true>}};
}

}  // namespace descent
