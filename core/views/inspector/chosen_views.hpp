// The inspector's views that the user has put under a study's plots. Their runs are fitted again.
#pragma once

#include "core/plot/panels/shown_fits.hpp"
#include "core/views/inspector/run_view.hpp"

namespace descent {

/// The view that `asked` names, as panels to place on another figure. There is at least one: if there is nothing to
/// draw, it says why. Throws Stopped.
Figure small_view(const PlannedFit& unit, const RunRequest& request, const ShownFit& asked,
                  const std::stop_token& stop);

/// The figure, with a sentence in place of each chosen fit that shows single rows of a user's file.
Figure without_data_rows(Figure figure);

/// The panels of the study's chosen fits. Those that are not in `known` are fitted again. Throws Stopped.
FitPanels fit_panels(const Study& study, const Results& results, const FitPanels& known = {},
                     const std::stop_token& stop = {});

}  // namespace descent
