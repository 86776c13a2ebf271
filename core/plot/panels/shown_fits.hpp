// The fits that stand under a figure's plots, each lettered like its point on the curve.
#pragma once

#include <functional>

#include "core/plot/panels/sweep_view.hpp"

namespace descent {

/// The nearest of these; null if the fit names other settings than the swept ones.
const Cell* cell_of(const Study& study, std::span<const Cell> cells, const ShownFit& fit);
/// The same for where the study's cursor stands.
const Cell* cell_at_cursor(const Study& study, std::span<const Cell> cells);

struct ChosenFit {
    const Cell* cell;
    int run;
    std::string colour;
    /// Its panel depends on nothing else.
    std::string key;
    std::string subject;
};
/// Those of the visible curves whose points lie on the present sweeps.
std::vector<ChosenFit> chosen_fits(const Study& study, const Results& results);

/// By those keys. They take a refit, so core/inspect makes them.
using FitPanels = std::map<std::string, Panel>;

/// One that has not arrived keeps its place.
void add_fits(Figure& figure, const SweepView& view, const FitPanels& fits,
              const std::function<std::string(std::size_t panel)>& letter_of);

/// "p = 30", with the curve's label if `named`, and with the run unless that is the first.
std::string fit_title(const SweepView& view, const Cell& cell, int run, bool named);
/// Where that point of a curve lies on the panel; empty if it is not there.
std::optional<Point> point_on(const Panel& panel, const SweepView& view, const Cell& cell);

}  // namespace descent
