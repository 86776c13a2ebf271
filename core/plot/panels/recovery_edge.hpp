// The line on a heat map at which half of the runs recover the direction, and how it moves with the dimension.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/plot/panels/sweep_view.hpp"

namespace descent {

/// Returns the value at which the shares rise past one half, if they do. `values` must be positive and increasing. The
/// shares are first replaced by the nearest sequence that never falls (isotonic regression), and then interpolated
/// linearly in log(value).
std::optional<double> half_recovery_point(const std::vector<double>& values, const std::vector<double>& shares);

/// Draws the 50% contour on a map of shares. If one axis is d, it also fits the other setting along the contour as a
/// power of d, and returns a sentence about the exponent. Otherwise it returns an empty text.
std::string add_recovery_edge(Panel& map, const SweepView& view, const CurveView& curve, const Quantity& quantity);

}  // namespace descent
