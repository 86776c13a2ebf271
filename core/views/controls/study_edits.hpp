// What a control shows of a study, and what using it changes. The window and the web page share these rules.
#pragma once

#include "core/plot/panels/sweep_view.hpp"
#include "core/study/truth_fallback.hpp"

namespace descent {

/// Whether a change of this setting applies to that curve alone, and not to the whole study.
bool belongs_to_curve(const Study& study, int curve, const std::string& key);

/// The setting's value for that curve. For a swept setting, it is the computed value nearest to the cursor.
Value shown_value(const Study& study, int curve, const std::string& key);

/// All settings of that curve, at the computed point nearest to the cursor.
Resolved resolved_at_cursor(const Study& study, int curve);

/// Changes these settings while that curve is selected. Setting a swept one moves the cursor to the nearest value at
/// which the curve is computed. Throws InputError.
void set_values(Study& study, int curve, const Overrides& values);

/// Call this after any edit. It makes the further changes that the edit needs, and returns a sentence on those that the
/// user should know of. If `text_source` is given, the title and the description were written for that study, and go
/// once they are untrue. Throws InputError if the study is not valid.
std::string finish_edit(Study& study, const Study& before, TruthFallback& fallback, const Study* text_source);

/// The cell of that curve, or of the first visible one, that is drawn nearest to a point of a panel along the sweep.
/// Null if there is none.
const Cell* cell_near(const SweepView& view, const Panel& panel, int curve, const Point& point);

/// Turns the positions of a setting's slider into values, and back.
struct SliderScale {
    static constexpr int steps = 1000;

    const Setting& setting;
    Range range;
    bool swept;

    /// The value is rounded to two digits.
    [[nodiscard]] double value_at(int position) const;
    [[nodiscard]] int position_of(double value) const;
};

}  // namespace descent
