#include "core/views/controls/view_controls.hpp"

#include <algorithm>

#include "core/base/errors.hpp"

#include "core/report/theory_curves.hpp"
#include "core/theory/overlays/overlay.hpp"
#include "core/views/controls/setting_controls.hpp"

namespace descent {

Sweep starting_sweep(const Setting& setting, std::size_t axis, const Resolved& values) {
    Sweep sweep = Sweep::usual(setting);
    const Range range = usable_range(setting, values);
    sweep.from = range.least;
    sweep.to = std::min(range.most, setting.quick_sweep_end.value_or(range.most));
    if (axis == 1) sweep.points = 10;
    return sweep;
}

bool can_refine(const Study& study) {
    return study.sweeps.size() == 1 && (study.sweeps_over("p") || study.sweeps_over("n"));
}

std::vector<Choice> vary_choices(const Study& study, std::size_t curve) {
    const Resolved values = study.resolved(curve);
    std::vector<Choice> choices;
    for (const Setting& setting : settings()) {
        if (setting.kind == Setting::Kind::rows || (setting.kind == Setting::Kind::choice && !has_control(setting)))
            continue;
        if (values.reads(setting) && setting.keyed() && !study.sweeps_over(setting.key))
            choices.push_back({setting.key, setting.title(values.stated_problem(), values.model().key), setting.help});
    }
    return choices;
}

std::vector<Choice> curve_summary_choices() {
    std::vector<Choice> choices = summaries;
    choices.insert(choices.begin(), {"", "As in the view"});
    return choices;
}

std::pair<double, double> starting_slope_range(const Study& study) {
    const std::vector<double> grid = study.sweeps.size() == 1 ? study.sweeps[0].grid() : std::vector<double>{};
    if (grid.size() < 3) throw InputError("a slope needs one sweep of at least three points");
    // The upper half of the sweep. A rescaled x differs from curve to curve, so it gets a wide range from 1 upwards.
    return !study.view.rescales_x() ? std::pair(grid[(grid.size() - 2) / 2], grid.back()) : std::pair(1.0, 1e6);
}

std::set<const Overlay*> inapplicable_overlays(const Study& study, const Plan& plan) {
    std::set<const Overlay*> out;
    for (const Overlay& overlay : overlays()) {
        if (!overlay_applies(overlay, study, plan)) out.insert(&overlay);
    }
    return out;
}

bool offers_overlay(const View& view, const Overlay& overlay, const std::set<const Overlay*>& inapplicable) {
    if (!overlay.part_of.empty()) return false;
    return !inapplicable.contains(&overlay) || (view.overlays.contains(overlay.key) && !overlay.on_by_default);
}

}  // namespace descent
