// Draws theory over a panel: computed guides, thresholds and rates.
#pragma once

#include "core/plot/panels/sweep_view.hpp"

namespace descent {

/// Lines that have a height of their own, and so count towards the axis range.
void add_overlay_curves(Panel& panel, const SweepView& view, const std::vector<const Quantity*>& shown);

/// Lines that are placed against the results. Notes say why one that was asked for is missing.
void add_rates(Panel& panel, const SweepView& view, const Quantity& quantity, std::set<std::string>& drawn);
void add_crossings(Panel& panel, const SweepView& view, std::set<std::string>& drawn);
void note_missing_overlays(const SweepView& view, const std::set<std::string>& drawn, std::vector<std::string>& notes);

}  // namespace descent
