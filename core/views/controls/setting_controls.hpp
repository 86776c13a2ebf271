// Which controls for settings a study shows, and what each one offers. A front end only draws these answers.
#pragma once

#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/formula/formula_tokens.hpp"
#include "core/study/study.hpp"

namespace descent {

/// The control for one setting: a tick box for a flag, a list for a choice, or a slider with a box for a number.
struct SettingOffer {
    const Setting* setting = nullptr;
    /// `truth`, `data` or `curve`, which are the sections of the sidebar, or `file` for the preview of a data file.
    Setting::Group section = Setting::Group::data;
    /// The entries of its list. Empty unless the setting is a choice.
    std::vector<Choice> choices;
    /// The values that its slider covers. For a swept setting, these are the ends of the sweep.
    Range range;
    /// Whether large values make the study slow, so that the slider should stop early. See `slider_end`.
    bool expensive = false;
    /// Whether the control appears only when its section's More button is on.
    bool behind_more = false;
    /// False if the control is greyed out, because no curve reads the setting.
    bool enabled = true;
    /// Whether the value differs from the default, and from what a new curve of its model gets. Such a control is never
    /// behind More. A front end should keep it visible when the value returns to the default, so that it does not
    /// vanish while it is being used.
    bool changed = false;

    /// Where the slider of an expensive setting stops, given the value that the study started with. Five times that
    /// value, and at least 100, is far enough to show an effect and near enough for quick answers.
    [[nodiscard]] double slider_end(double start) const { return std::min(range.most, std::max(100.0, 5 * start)); }
};

/// The keys of the settings that a step of a lesson shows, with "curves" for the list of curves. Outside a lesson there
/// is no such list.
using LessonControls = std::optional<std::vector<std::string>>;

/// All that the sidebar shows for one curve of a study.
struct StudyControls {
    /// The sections that have a heading and a More button. A lesson has none.
    std::set<Setting::Group> headings;
    bool task_list = false;    ///< The choice of what is learned: see task_chooser.hpp.
    bool truth_panel = false;  ///< The named truths, the formula, its sketch and the verdict.
    bool file_panel = false;   ///< The name of the data file, and what the file holds.
    bool curve_list = false;
    int own_samples = 0;  ///< How many samples were placed by hand; 0 if they are random.
    /// A setting that is not listed has no control.
    std::vector<SettingOffer> settings;
};

/// Whether a tick box, a list or a slider can change the setting. That excludes formulas, texts and paths, which the
/// truth panel and the file panel handle, and a choice that has only one word.
bool has_control(const Setting& setting);

/// Whether the curve reads that setting, and would take another value of it.
bool can_change(const Setting& setting, const Resolved& values);

/// Every control that some study can show, in the order in which they appear, for a front end to build once.
const std::vector<SettingOffer>& all_setting_offers();

/// The controls to show while `curve` is selected. It never reads a data file, so it is quick enough for every edit.
StudyControls study_controls(const Study& study, std::size_t curve, const LessonControls& lesson = {});

/// The setting's usual range, narrowed to what the task allows: for example, n ends at the number of training rows. If
/// a data file has not been read yet, its limits are not applied.
Range usable_range(const Setting& setting, const Resolved& values);

/// What is wrong with `text` as the curve's formula. Returns nothing if the text can be read, or if the curve's task
/// has no truth.
std::optional<FormulaError> formula_error(const Study& study, std::size_t curve, const std::string& text);

/// The settings to apply when a named truth is chosen. They are those of `truth`, with a larger d if its formula names
/// more than `current_d` coordinates.
Overrides with_enough_coordinates(Overrides truth, double current_d);

}  // namespace descent
