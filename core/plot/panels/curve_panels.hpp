// One plot of a study's curves, as a panel for each row of the figure.
#pragma once

#include "core/plot/panels/sweep_view.hpp"

namespace descent {

/// Returns a panel for each row, all with the same axes. The keys of the rates and crossings that apply are added to
/// `drawn`, and notes on fitted slopes to the figure.
std::vector<Panel> curve_panels(const SweepView& whole, const std::vector<SweepView>& rows, int plot,
                                std::set<std::string>& drawn, Figure& figure);

}  // namespace descent
