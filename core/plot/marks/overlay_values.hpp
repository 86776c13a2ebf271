// The values of the overlays that follow from results: reference fits, rates and crossings.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "core/plot/panels/sweep_view.hpp"

namespace descent {

/// The x values and the summarised y values of the curve's points that log-log axes can show. They come from all runs,
/// or from those in `subset`.
std::pair<std::vector<double>, std::vector<double>> log_log_points(const SweepView& view, const CurveView& curve,
                                                                   const Quantity& quantity,
                                                                   const std::vector<int>& subset = {});
/// The results of the overlay's reference fits, summarised in the same way as the curve that each belongs to.
std::vector<OverlayCurve> reference_curves(const SweepView& view, const Overlay& overlay);
/// The log-log slope that the overlay gives for this curve and quantity; none if it is not a Rate or does not apply.
std::optional<double> rate_of(const SweepView& view, const CurveView& curve, const Overlay& overlay,
                              const Quantity& quantity);
/// A line of that slope over the later half of the curve, starting a little above it.
std::vector<Point> rate_line(const SweepView& view, const CurveView& curve, const Quantity& quantity, double slope);
/// The x values of the two neighbouring points between which the curve crosses; none if it does not, or if the overlay
/// is no Crossing. The two are equal if the exact position is known.
std::optional<std::pair<double, double>> crossing_of(const SweepView& view, const CurveView& curve,
                                                     const Overlay& overlay);

/// The values of every overlay of the view for every curve, hidden or not, sorted by curve. A crossing's value is the
/// swept value at which it lies.
std::vector<OverlayCurve> overlay_values(Study study, const Results& results, const Theory& theory);

}  // namespace descent
