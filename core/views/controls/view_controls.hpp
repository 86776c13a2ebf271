// What the controls for sweeps, curves and overlays offer. A front end only draws these answers.
#pragma once

#include <set>
#include <utility>
#include <vector>

#include "core/run/plan.hpp"

namespace descent {

/// The sweep that the user gets on first choosing that setting. `axis` is 0 for x, and 1 for the y of a heat map.
Sweep starting_sweep(const Setting& setting, std::size_t axis, const Resolved& values);
/// Whether the sweep can have extra points near the threshold at which the parameters equal the samples.
bool can_refine(const Study& study);

/// The settings by which the curve can be turned into a family of curves, one for each value.
std::vector<Choice> vary_choices(const Study& study, std::size_t curve);
/// The summaries for one curve, after a first entry with an empty key, which stands for the view's summary.
std::vector<Choice> curve_summary_choices();

/// The range of x over which a slope is fitted at first. Throws InputError if the study's sweep allows no slope.
std::pair<double, double> starting_slope_range(const Study& study);

/// The overlays that cannot be drawn on any of the study's plots. The answer does not depend on the cursor.
std::set<const Overlay*> inapplicable_overlays(const Study& study, const Plan& plan);
/// Whether the overlay has a tick box. One that the user has ticked keeps its box even if it is inapplicable, so that
/// it can be unticked.
bool offers_overlay(const View& view, const Overlay& overlay, const std::set<const Overlay*>& inapplicable);

}  // namespace descent
