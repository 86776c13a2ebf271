// The window's colours and type size.
#pragma once

#include "ui/charts/plot_style.hpp"

namespace descent {

/// Sets the style, palette and font of the whole application. `presenting` enlarges the font for a projector. In both
/// palettes, the role Link holds the accent colour and BrightText the colour of warnings.
void applyTheme(bool dark, bool presenting);
/// Whether the theme that was last applied is the dark one.
bool darkTheme();
/// The colours, font size and line width for plots in the window.
PlotStyle screenPlotStyle(bool presenting);

}  // namespace descent
