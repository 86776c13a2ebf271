#include "core/web/setting_widgets.hpp"

#include "core/base/text/maths.hpp"
#include "core/plot/panels/typeset_study.hpp"
#include "core/theory/overlays/overlay.hpp"
#include "core/views/controls/choice_lists.hpp"
#include "core/views/controls/study_edits.hpp"
#include "core/views/controls/truth_pad.hpp"
#include "core/views/controls/view_controls.hpp"

namespace descent {

void SettingWidgets::set(const std::string& key, const Value& value) const {
    edit_([&](Study& study) { set_values(study, state_.curve, {{key, value}}); });
}

void SettingWidgets::add_to(Widgets& widgets, const Plan* plan, const std::string& verdict) {
    const Study& study = state_.study;
    const StudyControls offered = study_controls(study, state_.curve, step_.controls);
    const Resolved values = study.resolved(state_.curve);
    if (offered.task_list) {
        std::vector<Choice> tasks = task_choices();
        std::erase_if(tasks, [&](const Choice& task) {
            return lacks_file_for(Resolved({&study.parked, &study.settings}), task.key);
        });
        widgets.list({"task.choice", "Learn", "What is to be learned."}, tasks, chosen_task(values),
                     [this](const std::string& key) { edit_([&](Study& next) { tasks_.choose(next, key); }); });
    }
    if (offered.truth_panel) add_truth(widgets, verdict);
    for (const Setting::Group section : {Setting::Group::truth, Setting::Group::data, Setting::Group::curve}) {
        if (section == Setting::Group::curve && offered.curve_list) add_curves(widgets);
        for (const SettingOffer& offer : offered.settings) {
            if (offer.changed) kept_.insert(offer.setting);
            if (offer.section == section && (more_ || !offer.behind_more || kept_.contains(offer.setting)))
                add_setting(widgets, offer);
        }
    }
    if (step_.controls) return;
    widgets.button(
        {"more", "More",
         "Shows a pad for drawing the truth, the less common settings, and the theory that can be plotted."},
        [this] { more_ = !more_; }, more_);
    if (more_ && plan != nullptr) add_overlays(widgets, *plan);
}

void SettingWidgets::add_truth(Widgets& widgets, const std::string& verdict) {
    const Study& study = state_.study;
    widgets.text({"truth", "Ground truth", setting_named("truth").help, study.depends_on("truth")},
                 value_text(shown_value(study, state_.curve, "truth")), [this](const std::string& text) {
                     if (const auto error = formula_error(state_.study, state_.curve, text)) throw FormulaError(*error);
                     set("truth", text);
                 });
    if (!(step_.controls || more_) || !study.resolved(state_.curve).reads("truth")) return;
    widgets.picture({"truth pad", "", truth_pad_help});
    widgets.note("verdict", verdict);
}

void SettingWidgets::add_setting(Widgets& widgets, const SettingOffer& offer) {
    const Setting& setting = *offer.setting;
    const Resolved values = state_.study.resolved(state_.curve);
    const Widgets::Common common{setting.key, setting.title(values.stated_problem(), values.model().key), setting.help,
                                 offer.enabled};
    const Value value = shown_value(state_.study, state_.curve, setting.key);
    if (setting.numeric()) return add_number(widgets, common, offer);
    if (setting.kind == Setting::Kind::flag)
        return widgets.tick(common, std::get<bool>(value), [this, &setting](bool on) { set(setting.key, on); });
    widgets.list(common, setting.key == "model" ? model_choices(state_.study, state_.curve) : offer.choices,
                 value_text(value), [this, &setting](const std::string& key) { set(setting.key, key); });
}

void SettingWidgets::add_number(Widgets& widgets, const Widgets::Common& common, const SettingOffer& offer) {
    const Setting& setting = *offer.setting;
    const Study& study = state_.study;
    const Value value = shown_value(study, state_.curve, setting.key);
    const double number = number_or_zero(resolved_at_cursor(study, state_.curve)[setting]);
    const auto typed = [this, &setting](const std::string& text) { set(setting.key, text); };
    // The slider of a swept setting has one stop for each computed point.
    if (const auto sweep = std::ranges::find(study.sweeps, setting.key, &Sweep::over); sweep != study.sweeps.end()) {
        const std::vector<double> stops = swept_values(study, state_.curve, sweep - study.sweeps.begin());
        if (stops.empty()) return;
        return widgets.slider(
            common, static_cast<int>(std::ranges::find(stops, number) - stops.begin()),
            static_cast<int>(stops.size()) - 1, brief_text(value, {}),
            [this, &setting, stops](int stop) { set(setting.key, stops[stop]); }, typed);
    }
    Range range = offer.range;
    if (offer.expensive) {
        const double start = number_or_zero(step_.start.study.resolved(step_.start.curve)[setting]);
        range.most = offer.slider_end(number > offer.slider_end(start) ? number : start);
    }
    // A slider with fewer positions can be worked with the arrow keys.
    constexpr int stride = SliderScale::steps / 50;
    const SliderScale scale{setting, range, false};
    widgets.slider(
        common, (scale.position_of(number) + stride / 2) / stride, SliderScale::steps / stride, value_text(value),
        [this, scale](int position) { set(scale.setting.key, scale.value_at(position * stride)); }, typed);
}

void SettingWidgets::add_curves(Widgets& widgets) {
    std::vector<Choice> curves;
    for (const std::string& label : typeset_study(state_.study).study.labels())
        curves.push_back({std::to_string(curves.size()), as_plain(label)});
    if (curves.size() < 2) return;
    widgets.list({"curves", "Curve", "The curve that the controls below change, and whose fit is shown."}, curves,
                 std::to_string(state_.curve),
                 [this, last = static_cast<int>(curves.size()) - 1](const std::string& key) {
                     state_.curve = std::clamp(std::stoi(key), 0, last);
                 });
}

void SettingWidgets::add_overlays(Widgets& widgets, const Plan& plan) {
    const std::set<const Overlay*> inapplicable = inapplicable_overlays(state_.study, plan);
    widgets.heading("overlays", "Theory on the plot");
    for (const Overlay& overlay : overlays()) {
        if (!offers_overlay(state_.study.view, overlay, inapplicable)) continue;
        widgets.tick({"overlay." + overlay.key, overlay.title(), overlay.help},
                     state_.study.view.overlays.contains(overlay.key), [this, &overlay](bool on) {
                         edit_([&](Study& study) {
                             study.view.overlays.erase(overlay.key);
                             if (on) study.view.overlays.insert(overlay.key);
                         });
                     });
    }
}

}  // namespace descent
