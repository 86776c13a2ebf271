// Curves that are kept as they were, and labelled with how their settings differ from the present ones.
#pragma once

#include "core/plot/panels/sweep_view.hpp"

namespace descent {

/// The curves as they are now. Throws InputError if there are none, as on a map.
Pin pin_of(const Study& study, const Results& results, const Theory& theory);

/// Faintly, and each pin with a symbol of its own.
void add_pinned(Panel& panel, const SweepView& row);

}  // namespace descent
