// Puts the lines, texts, arrows and regions that the user added on their panels.
#pragma once

#include "core/plot/panels/sweep_view.hpp"

namespace descent {

/// Whether a line, mark or pin with that anchor belongs on this panel.
bool belongs_on_panel(const PlotAnchor& anchor, const Panel& panel, const Study& study);
/// Whether the mark may be on this panel. If several panels qualify, `UserMark::panel` is its index among them.
bool belongs_on_panel(const UserMark& mark, const Panel& panel, const Study& study);
/// The anchor to save with a line or mark that the user puts on this panel.
PlotAnchor anchor_of(const Panel& panel, const Study& study);

/// Adds the user's lines that belong on the panel. In a formula, settings that are not swept have the values of the
/// row's first curve.
void add_lines(Panel& panel, const std::vector<SweepView>& rows, const SweepView& row);
/// Adds the user's texts, arrows and regions, and a note to the author for each line, mark or pin that cannot be drawn.
void add_marks(Figure& figure, const Study& study);

std::vector<Point> points_of(const Line& line);

}  // namespace descent
