// The values of the overlays that follow from results: twins, rates and crossings.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "core/plot/panels/sweep_view.hpp"

namespace descent {

/// The x and the centre of each point of the curve that has a place on log-log axes, from all runs or from that subset.
std::pair<std::vector<double>, std::vector<double>> log_log_points(const SweepView& view, const CurveView& curve,
                                                                   const Quantity& quantity,
                                                                   const std::vector<int>& subset = {});
/// The twins' errors, summarised by the rule of their curve.
std::vector<OverlayCurve> reference_curves(const SweepView& view, const Overlay& overlay);
/// None where that rate does not apply.
std::optional<double> rate_of(const SweepView& view, const CurveView& curve, const Overlay& overlay,
                              const Quantity& quantity);
/// A line of that slope over the later half of the curve, starting a little above it.
std::vector<Point> rate_line(const SweepView& view, const CurveView& curve, const Quantity& quantity, double slope);
/// The x of the two points between which it happens. They are equal if the place is known.
std::optional<std::pair<double, double>> crossing_of(const SweepView& view, const CurveView& curve,
                                                     const Crossing& crossing);

/// Every overlay of the view for every curve, hidden or not, by curve. A crossing's value is its swept value.
std::vector<OverlayCurve> overlay_values(Study study, const Results& results, const Theory& theory);

}  // namespace descent
