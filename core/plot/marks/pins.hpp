// Pins: copies of earlier curves that stay on the plot. Their labels say how their settings differ from the present
// ones.
#pragma once

#include "core/plot/panels/sweep_view.hpp"

namespace descent {

/// Copies the curves as they are drawn. Throws InputError if there are no lines, as on a heat map.
Pin pin_of(const Study& study, const Results& results, const Theory& theory);

/// If the view already has `most_pins` pins, the oldest is removed.
void add_pin(View& view, Pin pin);

/// Adds the pinned curves that belong on the panel, as faint lines with a different symbol for each pin.
void add_pinned(Panel& panel, const SweepView& row);

}  // namespace descent
