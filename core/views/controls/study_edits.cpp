#include "core/views/controls/study_edits.hpp"

#include <algorithm>

#include "core/base/errors.hpp"
#include "core/report/inherited_titles.hpp"
#include "core/study/placed_samples.hpp"

namespace descent {
namespace {

Value nearest_swept_value(const Study& study, int curve, const std::string& key, const Value& value) {
    const auto sweep = std::ranges::find(study.sweeps, key, &Sweep::over);
    if (sweep == study.sweeps.end()) return value;
    const std::vector<double> values = swept_values(study, curve, sweep - study.sweeps.begin());
    return values.empty() ? value : std::ranges::min(values, {}, [&](double swept) {
        return sweep->distance(swept, number_or_zero(value));
    });
}

}  // namespace

bool belongs_to_curve(const Study& study, int curve, const std::string& key) {
    if (study.curves.empty() || study.sweeps_over(key)) return false;
    return setting_named(key).of_curve() || study.curves[curve].settings.contains(key);
}

Value shown_value(const Study& study, int curve, const std::string& key) {
    if (!belongs_to_curve(study, curve, key) && study.parked.contains(key)) return study.parked.at(key);
    const auto cursor = study.cursor.find(key);
    return nearest_swept_value(
        study, curve, key,
        cursor != study.cursor.end() ? cursor->second : study.resolved(curve).as_given(setting_named(key)));
}

Resolved resolved_at_cursor(const Study& study, int curve) {
    Overrides point;
    for (const Sweep& sweep : study.sweeps) point[sweep.over] = shown_value(study, curve, sweep.over);
    return study.resolved(curve, point);
}

namespace {

/// If the curve does not apply at the cursor, moves the cursor back to the nearest swept value at which it does.
void keep_cursor_on_curve(Study& study, int curve) {
    if (study.sweeps.size() != 1 || !study.resolved(curve).stated_problem().task->ready()) return;
    const std::string key = study.sweeps[0].over;
    const double cursor = std::get<double>(shown_value(study, curve, key));
    const std::vector<double> values = swept_values(study, curve, 0);
    const auto last = std::find_if(values.rbegin(), values.rend(), [&](double value) {
        return value <= cursor && FitSpec(study.resolved(curve, {{key, value}})).why_not_applicable().empty();
    });
    if (last != values.rend() && *last != cursor) study.set(key, *last);
}

}  // namespace

void set_values(Study& study, int curve, const Overrides& values) {
    const Study before = study;
    for (const auto& [key, given] : values) {
        const Value checked = setting_named(key).checked(given);
        if (checked == shown_value(before, curve, key) && !before.sweeps_over(key)) continue;
        if (before.sweeps_over(key) && !std::holds_alternative<double>(checked))
            throw InputError(key + " is swept, so it takes only numbers: sweep another setting first");
        if (!belongs_to_curve(before, curve, key)) {
            study.set(key, nearest_swept_value(study, curve, key, checked));
        } else if (key == "model") {
            study.choose_model(curve, value_text(checked));
            keep_cursor_on_curve(study, curve);
        } else {
            study.curves[curve].settings[key] = checked;
        }
    }
}

std::string finish_edit(Study& study, const Study& before, TruthFallback& fallback, const Study* text_source) {
    const std::string on_samples = drop_outdated_samples(study, before);
    study.validate();
    const std::string on_truth = fallback.follow(study, before);
    study.park_unread(before);
    study.validate();
    if (text_source != nullptr) update_inherited_title(study, before, *text_source);
    return trimmed(on_samples + " " + on_truth);
}

const Cell* cell_near(const SweepView& view, const Panel& panel, int curve, const Point& point) {
    const CurveView* chosen = view.curve(curve);
    if (chosen == nullptr && !view.curves.empty()) chosen = &view.curves.front();
    if (chosen == nullptr || chosen->cells.empty()) return nullptr;
    return &*std::ranges::min_element(chosen->cells, {}, [&](const Cell& cell) {
        const double along = std::abs(panel.x.place(view.x_of(cell)) - panel.x.place(point.x));
        return panel.heat ? along + std::abs(panel.y.place(cell.at[1]) - panel.y.place(point.y)) : along;
    });
}

double SliderScale::value_at(int position) const {
    // A logarithmic scale has no zero, so the left end stands for zero if the setting allows that.
    if (position <= 0) return setting.range.least == 0 && !swept ? 0 : range.least;
    if (position >= steps) return range.most;
    const double share = static_cast<double>(position) / steps;
    const double exact = setting.logarithmic ? range.least * std::pow(range.most / range.least, share)
                                             : std::lerp(range.least, range.most, share);
    const double value = rounded_to_digits(exact, 2);
    return std::clamp(setting.kind == Setting::Kind::whole ? std::round(value) : value, range.least, range.most);
}

int SliderScale::position_of(double value) const {
    if (value <= range.least || range.most == range.least) return value > 0 && setting.range.least == 0 ? 1 : 0;
    const double share = setting.logarithmic ? std::log(value / range.least) / std::log(range.most / range.least)
                                             : (value - range.least) / (range.most - range.least);
    return static_cast<int>(std::lround(steps * std::min(share, 1.0)));
}

}  // namespace descent
