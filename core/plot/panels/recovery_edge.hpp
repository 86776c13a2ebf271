// The edge on a map at which half of the runs recover, and how it moves with the dimension.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/plot/panels/sweep_view.hpp"

namespace descent {

/// Where shares that should rise along the positive, rising `values` pass a half, if they do. They are first replaced
/// by the nearest that never fall, and are joined by straight lines on a log axis.
std::optional<double> half_recovery_point(const std::vector<double>& values, const std::vector<double>& shares);

/// Draws the 50% contour on a map of shares. If one axis is d, it also fits the other as a power of d, and returns a
/// sentence on that.
std::string add_recovery_edge(Panel& map, const SweepView& view, const CurveView& curve, const Quantity& quantity);

}  // namespace descent
