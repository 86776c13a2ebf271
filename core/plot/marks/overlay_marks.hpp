// Draws overlays on a panel: lines from theory, reference fits, rates and crossings.
#pragma once

#include "core/plot/panels/sweep_view.hpp"

namespace descent {

/// Adds the overlays whose shape is a Height or a Reference. Call it before the y range is chosen, since they count
/// towards it.
void add_overlay_curves(Panel& panel, const SweepView& view, const std::vector<const Quantity*>& shown);

/// These two add the overlays that are positioned by the results. The key of each one that applies is added to `drawn`.
void add_rates(Panel& panel, const SweepView& view, const Quantity& quantity, std::set<std::string>& drawn);
void add_crossings(Panel& panel, const SweepView& view, std::set<std::string>& drawn);
/// Adds a note for each rate or crossing that the view asks for and that is not in `drawn`.
void note_missing_overlays(const SweepView& view, const std::set<std::string>& drawn, std::vector<std::string>& notes);

}  // namespace descent
