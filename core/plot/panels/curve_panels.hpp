// One plot of a study's curves, as a panel for each row of the figure.
#pragma once

#include "core/plot/panels/sweep_view.hpp"

namespace descent {

/// They share both axes. `drawn` gathers the overlays that found a place, and the figure gets their notes.
std::vector<Panel> curve_panels(const SweepView& whole, const std::vector<SweepView>& rows, int plot,
                                std::set<std::string>& drawn, Figure& figure);

}  // namespace descent
