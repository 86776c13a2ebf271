// One curve of a study with two sweeps, as a heat map.
#pragma once

#include "core/figure/sweep_view.hpp"

namespace descent {

/// The maps of one plot, a panel for each visible curve, on one colour scale.
std::vector<Panel> heat_panels(const SweepView& view, const PlotView& plot);

}  // namespace descent
