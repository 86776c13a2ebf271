// The values under the pointer, in the window and on a web page.
#pragma once

#include "core/plot/figure/figure.hpp"

namespace descent {

/// In plain text, one a line. Points count whose x lies within `reach` of the place, both from 0 to 1.
std::vector<std::string> readout_at(const Panel& panel, const Point& place, double reach);
std::string readout_line(const std::string& name, double value);

}  // namespace descent
