// The window's colours and type size.
#pragma once

#include "ui/charts/plot_style.hpp"

namespace descent {

/// In the palettes, Link is the accent and BrightText the colour of a warning.
void applyTheme(bool dark, bool presenting);
bool darkTheme();
PlotStyle screenPlotStyle(bool presenting);

}  // namespace descent
