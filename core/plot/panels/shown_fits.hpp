// The single fits that the user chose to show under the plots. Each has a letter, which also marks its point on the
// curve.
#pragma once

#include <functional>

#include "core/plot/panels/sweep_view.hpp"

namespace descent {

/// The cell nearest to the fit's position; null if the fit was chosen along other sweeps than the study has.
const Cell* cell_of(const Study& study, std::span<const Cell> cells, const ShownFit& fit);
/// The cell nearest to the study's cursor; null if there are no cells.
const Cell* cell_at_cursor(const Study& study, std::span<const Cell> cells);

struct ChosenFit {
    const Cell* cell;
    int run;
    std::string colour;
    /// All that its panel depends on, so that a panel with this key can be reused.
    std::string key;
    std::string subject;
    ShownFit asked;
};
/// The chosen fits of the visible curves, without those that were chosen along other sweeps.
std::vector<ChosenFit> chosen_fits(const Study& study, const Results& results);

/// The panels and notes of fits, by `ChosenFit::key`. They need the run to be fitted again, so
/// core/views/inspector/chosen_views.hpp makes them.
using FitPanels = std::map<std::string, Figure>;

/// Adds rows of the chosen fits under the plots, and letters their points. A fit that is not yet in `fits` gets an
/// empty frame.
void add_fits(Figure& figure, const SweepView& view, const FitPanels& fits,
              const std::function<std::string(std::size_t panel)>& letter_of);

/// A title such as "p = 30". It starts with the curve's label if `named`, and ends with the run unless that is run 0.
std::string fit_title(const SweepView& view, const Cell& cell, int run, bool named);
/// Where that point of a curve lies on the panel; empty if it is not there.
std::optional<Point> point_on(const Panel& panel, const SweepView& view, const Cell& cell);

/// Marks that cell as the cursor's, if the panel follows the sweep.
void add_cursor(Panel& panel, const SweepView& view, const Cell& cell);

}  // namespace descent
