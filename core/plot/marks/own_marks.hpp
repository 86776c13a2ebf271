// The user's own lines, words, arrows and regions, on their panels.
#pragma once

#include "core/plot/panels/sweep_view.hpp"

namespace descent {

/// Whether something that was put there belongs on this panel.
bool stands_on(const Site& site, const Panel& panel, const Study& study);
/// Whether the mark could stand on it; its `panel` counts those.
bool stands_on(const UserMark& mark, const Panel& panel, const Study& study);
/// For something that is put on this panel now.
Site site_of(const Panel& panel, const Study& study);

/// A formula takes the settings that are not swept from the row's first curve.
void add_lines(Panel& panel, const std::vector<SweepView>& rows, const SweepView& row);
/// It also says which lines, marks and pins have no place.
void add_marks(Figure& figure, const Study& study);

std::vector<Point> points_of(const Line& line);

}  // namespace descent
