// The values under the pointer, in the window and on a web page.
#pragma once

#include "core/plot/figure/figure.hpp"

namespace descent {

/// Returns a line of plain text for each value at the pointer, such as "Test error: 0.12". A mark is included if it has
/// a point within `reach` of the pointer along x. `place` and `reach` are fractions of the frame, from 0 to 1.
std::vector<std::string> readout_at(const Panel& panel, const Point& place, double reach);
std::string readout_line(const std::string& name, double value);

}  // namespace descent
