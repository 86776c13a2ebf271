// The log-log slope that a view can ask for.
#pragma once

#include "core/plot/panels/sweep_view.hpp"

namespace descent {

/// Draws each curve's fitted line, and notes its slope and 95% interval on the figure.
void add_slopes(Panel& panel, const SweepView& view, const Quantity& quantity, Figure& figure);

}  // namespace descent
