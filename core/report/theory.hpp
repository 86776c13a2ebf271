// The values of the theory that a study's view asks for, along its sweeps.
#pragma once

#include "core/learning/learner.hpp"
#include "core/run/plan.hpp"
#include "core/theory/overlays/overlay.hpp"

namespace descent {

/// A point along the sweeps, with all that a rescaled x axis needs to know of it.
struct SweepPosition {
    std::array<double, 2> at;
    double n;
    double d;
    double parameters;
    /// The parameters times the samples of all steps. It is infinite for an exact fit, which has no place on that axis.
    double compute;
};

inline SweepPosition sweep_position(const Study& study, const FitSpec& spec, const std::array<double, 2>& at, int n) {
    const Learner& learner = spec.learner();
    // In a sweep over p, an infinitely wide model is placed at the parameter count of the swept width. It then shows as
    // a horizontal line beside the finite models.
    const bool by_width = learner.tangent.has_value() && study.sweeps_over("p");
    return {at, static_cast<double>(n), static_cast<double>(spec.problem().d()),
            by_width ? at[0] * learner.embedded_d(spec.problem()) : learner.parameters(spec.problem()),
            learner.steps ? learner.parameters(spec.problem()) * spec.members() * *learner.steps *
                                learner.samples_per_step(spec.problem().of_one_member())
                          : INFINITY};
}

/// The values of one overlay for one curve of the study.
struct OverlayCurve {
    const Overlay* overlay;
    int curve;
    /// In the order of the swept values; NaN where it does not apply.
    std::vector<std::pair<SweepPosition, double>> values;
    bool estimated = false;
    std::string own_name;  ///< If empty, the overlay's title is used.
    /// The test error of the curve's fits, for an overlay that is drawn `on_main_error`.
    const Quantity* error = nullptr;

    [[nodiscard]] bool belongs_on(const Quantity& shown) const {
        return overlay->on_main_error ? &shown == error : overlay->belongs_on(shown);
    }

    [[nodiscard]] bool has_values() const {
        return std::ranges::any_of(values, [](const auto& entry) { return !std::isnan(entry.second); });
    }
    [[nodiscard]] std::string name() const {
        std::string text = own_name.empty() ? overlay->title() : own_name;
        if (!estimated) return text;
        return text.ends_with(')') ? text.insert(text.size() - 1, ", estimate") : text + " (estimate)";
    }
};

struct CurveProfile {
    const Quantity* quantity;
    int curve;
    Profile::Values values;
};

struct Theory {
    std::shared_ptr<const Plan> plan;  ///< The plan that it was computed for.
    std::vector<OverlayCurve> overlay_curves;
    std::vector<CurveProfile> profiles;
    std::vector<std::string> notes;
    /// Each rate and curve for which the rate's theorem does not cover the curve's truth.
    std::set<std::pair<const Overlay*, int>> uncovered;
    /// For the first of `Plan::below`, as far as it has been computed.
    std::vector<Theory> below;
};

}  // namespace descent
