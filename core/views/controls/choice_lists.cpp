#include "core/views/controls/choice_lists.hpp"

#include <algorithm>

#include "core/base/text/spelling.hpp"
#include "core/quantities/quantities.hpp"
#include "core/views/controls/setting_controls.hpp"

namespace descent {
namespace {

/// The settings of that curve at the cursor, and at both ends of the sweeps.
std::vector<Resolved> along_sweeps(const Study& study, std::size_t curve) {
    std::vector<Resolved> out;
    for (const Overrides& point : study.cursor_and_ends()) out.push_back(study.resolved(curve, point));
    return out;
}

std::vector<Resolved> all_curves_along_sweeps(const Study& study) {
    std::vector<Resolved> out;
    for (std::size_t curve = 0; curve < std::max<std::size_t>(1, study.curves.size()); ++curve)
        std::ranges::move(along_sweeps(study, curve), std::back_inserter(out));
    return out;
}

std::string sweep_group(const Setting& setting, const std::vector<Resolved>& fits) {
    const auto is_main = [&](const Resolved& values) {
        return std::ranges::count(values.model().main_settings, setting.key) > 0;
    };
    if (setting.of_curve()) return std::ranges::any_of(fits, is_main) ? usual_group : "More of the model";
    return setting.group == Setting::Group::data && !setting.rare ? usual_group : "More of the data";
}

/// Why the curve's model suits no point of the sweeps, as a clause; empty if it suits one.
std::string why_model_does_not_apply(const Study& study, std::size_t curve) {
    std::string reason;
    for (const Resolved& values : along_sweeps(study, curve)) {
        try {
            if (!values.task().ready()) return {};
            reason = FitSpec(values).why_not_applicable();
        } catch (const std::runtime_error&) {
            return {};  // The settings are at fault, and the window says so once the model is chosen.
        }
        if (reason.empty()) break;
    }
    return reason;
}

}  // namespace

std::vector<Choice> sweep_choices(const Study& study) {
    const std::vector<Resolved> fits = all_curves_along_sweeps(study);
    std::vector<Choice> choices;
    for (const bool of_curve : {true, false}) {
        for (const Setting& setting : settings()) {
            if (!setting.numeric() || setting.of_curve() != of_curve) continue;
            const auto uses_it = [&](const Resolved& values) { return can_change(setting, values); };
            const bool applies = study.sweeps_over(setting.key) || std::ranges::any_of(fits, uses_it);
            choices.push_back({setting.key, study.title_of(setting), setting.help, sweep_group(setting, fits),
                               applies ? "" : "No curve depends on it."});
        }
    }
    choices.push_back({"", "nothing", "Each curve is then one point.", usual_group});
    return in_groups(std::move(choices));
}

bool can_measure(const Quantity& quantity, const Resolved& values) {
    const Problem problem = values.stated_problem();
    if (quantity.of_single_fit && !values.is_single_fit()) return false;
    if (quantity.suits != nullptr && !quantity.suits(values.learner(), problem)) return false;
    if (quantity.follows_from != nullptr) return can_measure(*quantity.follows_from, values);
    if (const auto* probe = quantity.as<Probe>()) return probe->applies(problem);
    return !quantity.as<Reported>() || quantity == metric::test_mse || quantity == metric::train_mse ||
           values.model().reports_on(quantity);
}

std::vector<Choice> quantity_choices(const Study& study, bool shared) {
    const std::vector<Resolved> fits = all_curves_along_sweeps(study);
    const std::vector<const Quantity*> plotted = study.plotted();
    std::vector<Choice> choices;
    for (const Quantity& quantity : quantities()) {
        if (shared && quantity.has_own_axis()) continue;
        const auto measures_it = [&](const Resolved& values) {
            try {
                return !values.task().ready() || can_measure(quantity, values);
            } catch (const std::runtime_error&) {
                return true;  // The truth's formula is at fault.
            }
        };
        const bool applies = std::ranges::count(plotted, &quantity) > 0 || std::ranges::any_of(fits, measures_it);
        choices.push_back({quantity.key, quantity.name, quantity.help, quantity.group,
                           applies ? "" : "It needs " + quantity.needs + "."});
    }
    return in_groups(std::move(choices));
}

std::vector<Choice> model_choices(const Study& study, std::size_t curve) {
    std::vector<Choice> choices = as_choices<Model>(models());
    for (Choice& choice : choices) {
        Study trial = study;
        if (curve >= study.curves.size()) trial.curves.resize(curve + 1);
        if (curve < study.curves.size() && study.resolved(curve).model().key == choice.key) continue;
        trial.choose_model(curve, choice.key);
        if (const std::string reason = why_model_does_not_apply(trial, curve); !reason.empty())
            choice.why_not = capitalised(reason) + ".";
    }
    return in_groups(std::move(choices));
}

}  // namespace descent
