// A caption that says how a figure was made.
#pragma once

#include "core/plot/figure/figure.hpp"
#include "core/run/results.hpp"

namespace descent {

/// States what the figure plots, the settings, the summary, the number of runs, and every warning.
std::string caption(const Study& study, const Results& results, const Figure& figure);

}  // namespace descent
