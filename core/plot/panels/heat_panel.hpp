// One curve of a study with two sweeps, as a heat map.
#pragma once

#include "core/plot/panels/sweep_view.hpp"

namespace descent {

/// The maps of one plot, on one colour scale: a panel for each visible curve, and one for each of its overlays
/// that makes a map.
std::vector<Panel> heat_panels(const SweepView& view, const std::vector<SweepView>& rows, int index, Figure& figure);

}  // namespace descent
