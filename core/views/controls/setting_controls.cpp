#include "core/views/controls/setting_controls.hpp"

#include <cmath>

#include "core/base/text/spelling.hpp"
#include "core/formula/formula.hpp"
#include "core/tasks/data/data_task.hpp"
#include "core/tasks/data/dataset.hpp"
#include "core/tasks/problem_settings.hpp"

namespace descent {
namespace {

std::vector<Choice> list_entries(const Setting& setting) {
    std::vector<Choice> choices = setting.choices;
    for (const std::string& word : setting.words) {
        if (setting.choices.empty() && !setting.numeric()) choices.push_back({word, word});
    }
    // The list of tasks chooses the other inputs.
    if (setting.key == "inputs")
        std::erase_if(choices, [](const Choice& inputs) { return &task_kind_of(inputs.key) != task_kinds().data(); });
    // Only models and activations have help texts, and their names already have the right case.
    for (Choice& choice : choices) {
        if (choice.help.empty()) choice.name = capitalised(choice.name);
    }
    return choices;
}

/// Whether the control stands behind More as long as nothing calls attention to the setting.
bool is_secondary(const Setting& setting, const Model& model) {
    if (setting.key == "loss") return false;  // It shows only where there is a choice.
    if (setting.of_curve()) return setting.key != "model" && std::ranges::count(model.main_settings, setting.key) == 0;
    return setting.group == Setting::Group::truth || setting.rare;
}

/// Whether the setting has a value that the user should see although the setting is rare.
bool stands_out(const Setting& setting, const Resolved& values) {
    if (setting.key == "test_points") return false;  // It changes only how exact the picture is.
    const Overrides& fresh = values.model().fresh_curve;
    return !values.is_default(setting) && !(fresh.contains(setting.key) && fresh.at(setting.key) == values[setting]);
}

/// Whether any value but the default would be refused, because the task has no classes.
bool lacks_classes_for(const Setting& setting, const Resolved& values) {
    return (setting.key == "label_noise" || setting.key == "loss") && values.is_default(setting) &&
           values.task().ready() && values.task().classes() == 0;
}

/// Whether the setting belongs in the sidebar of this curve, if only greyed out.
bool is_relevant(const Setting& setting, const Study& study, const Resolved& values) {
    if (lacks_classes_for(setting, values) || (setting.of_random_samples && !values.own_samples().empty()))
        return false;
    if (setting.of_curve()) return !study.curves.empty() && values.reads(setting);
    if (setting.key == "inputs") return values.has_truth();
    // The settings that belong to no single task describe a formula and its inputs, so a task with a truth keeps them.
    return values.reads(setting) || (values.has_truth() && !setting.of_one_task);
}

/// Sets the range of a numeric setting's slider.
void set_slider_range(SettingOffer& offer, const Study& study, const Resolved& values) {
    const Setting& setting = *offer.setting;
    const auto sweep = std::ranges::find(study.sweeps, setting.key, &Sweep::over);
    std::vector<double> grid = sweep != study.sweeps.end() ? sweep->grid() : std::vector<double>{};
    offer.expensive = grid.empty() && setting.quick_sweep_end && values.task().ready() && values.task().endless();
    if (setting.logarithmic) std::erase(grid, 0.0);
    offer.range = grid.size() > 1 ? Range{grid.front(), grid.back()} : usable_range(setting, values);
}

}  // namespace

bool has_control(const Setting& setting) {
    using enum Setting::Kind;
    return setting.numeric() || setting.kind == flag || (setting.kind == choice && setting.words.size() > 1);
}

bool can_change(const Setting& setting, const Resolved& values) {
    return values.reads(setting) && !lacks_classes_for(setting, values);
}

const std::vector<SettingOffer>& all_setting_offers() {
    static const std::vector<SettingOffer> all = [] {
        using enum Setting::Group;
        std::vector<SettingOffer> offers;
        for (const Setting& setting : settings()) {
            if (has_control(setting))
                offers.push_back({&setting, setting.of_curve() ? curve : setting.group, list_entries(setting)});
        }
        // By group. A curve's choices, which say what kind of curve it is, come before its numbers.
        std::ranges::stable_sort(offers, {}, [](const SettingOffer& offer) {
            return std::pair(offer.setting->group, offer.setting->group == curve && offer.choices.empty());
        });
        return offers;
    }();
    return all;
}

StudyControls study_controls(const Study& study, std::size_t curve, const LessonControls& lesson) {
    const Resolved values = study.resolved(curve);
    const auto wanted = [&](const std::string& key) { return !lesson || std::ranges::count(*lesson, key) > 0; };
    StudyControls out{.task_list = wanted("task") || (wanted("inputs") && !values.has_truth()),
                      .truth_panel = wanted("truth") && values.has_truth(),
                      .file_panel = wanted("data") && files_of(values.task()) != nullptr,
                      .curve_list = wanted("curves"),
                      .own_samples = values.own_samples().size()};
    if (!lesson) out.headings = {Setting::Group::data, Setting::Group::curve};
    if (!lesson && values.has_truth()) out.headings.insert(Setting::Group::truth);
    const std::vector<std::string> unread = study.curves.empty() ? std::vector<std::string>{} : study.unread(curve);
    for (const SettingOffer& candidate : all_setting_offers()) {
        const Setting& setting = *candidate.setting;
        // A swept setting's control moves the cursor. A value that the curve gives but does not read causes a warning,
        // and the user needs the control to reset it.
        const bool needed = study.sweeps_over(setting.key) || std::ranges::count(unread, setting.key) > 0;
        if (!wanted(setting.key) || !(needed || is_relevant(setting, study, values))) continue;
        SettingOffer& offer = out.settings.emplace_back(candidate);
        offer.changed = stands_out(setting, values) || (!setting.of_curve() && study.parked.contains(setting.key));
        offer.behind_more = !lesson && !needed && !offer.changed && is_secondary(setting, values.model());
        offer.enabled = needed || values.reads(setting) || study.depends_on(setting.key);
        if (setting.numeric()) set_slider_range(offer, study, values);
    }
    return out;
}

Range usable_range(const Setting& setting, const Resolved& values) {
    const Task& task = values.task();
    if (setting.key == "d" && values.has_truth()) return {1.0 * task.truth()->space.law->least_d, setting.usual.most};
    if (!task.ready()) return setting.usual;
    double most = setting.usual.most;
    if (setting.key == "n") most = std::min(most, values.stated_problem().most_samples());
    if (setting.key == "test_points" && !task.endless()) most = std::floor(task.rows() / 5);
    if (setting.key == "components" && files_of(task) != nullptr && files_of(task)->dataset() != nullptr)
        most = std::min<double>(files_of(task)->dataset()->shape().d, setting.range.most);
    // A model whose features are the coordinates has at most d of them. That is a fixed limit if d is no setting.
    if (setting.key == "p" && values.learner().features == FeatureKind::coordinates && !values.reads("d"))
        most = task.dimension();
    return {setting.usual.least < most ? setting.usual.least : std::min(1.0, most), most};
}

std::optional<FormulaError> formula_error(const Study& study, std::size_t curve, const std::string& text) {
    // A sweep over d allows the coordinates of its largest d, unless the formula uses the angle, which needs d = 2.
    const bool uses_angle = text.find("theta") != std::string::npos || text.find("θ") != std::string::npos;
    Overrides widest;
    for (const Sweep& sweep : study.sweeps) {
        if (sweep.over == "d" && !uses_angle) widest["d"] = sweep.grid().back();
    }
    const Resolved values = study.resolved(curve, widest);
    try {
        if (values.has_truth()) read_formula(text, values.stated_truth().space, values.stated_truth().given_as_g);
        return std::nullopt;
    } catch (const FormulaError& error) {
        return error;
    }
}

Overrides with_enough_coordinates(Overrides truth, double current_d) {
    if (truth.contains("d")) return truth;
    const TruthOptions options = Resolved({&truth}).stated_truth();
    const Formula formula = read_formula(options.formula, {options.space.law, 100}, options.given_as_g);
    const double least = formula.sums.empty() && !formula.coordinates.empty() ? formula.coordinates.back() + 1 : 1;
    if (current_d < least) truth["d"] = least;
    return truth;
}

}  // namespace descent
