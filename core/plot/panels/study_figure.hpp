// Makes a study's figure from its results and its view. It has no side effects, and is quick enough to run on every
// change.
#pragma once

#include "core/plot/panels/shown_fits.hpp"
#include "core/report/theory.hpp"

namespace descent {

/// The results may be partial or empty, and so may the theory and the fits.
Figure study_figure(const Study& study, const Results& results, const Theory& theory, const FitPanels& fits = {});

/// Removes all plots but this one. The fits stay, and the panels are lettered again from a.
void keep_plot(Figure& figure, int plot);

/// The figure without its results, for a class to guess them. Only the axes and the baselines, such as the null risk,
/// remain.
Figure concealed(Figure figure);

/// For each curve that has no points yet, copies its line from the old figure, dimmed.
void keep_old_curves(Figure& next, const Figure& old);

/// Adds a class's sketches of what it expects, by panel. While the curves are hidden, the legend says how to make one.
void add_guess(Figure& figure, const std::map<std::size_t, std::vector<Point>>& sketches, bool hidden);

/// Adds a note if fewer than all fits are done.
void note_unfinished(Figure& figure, std::size_t done, std::size_t total);

}  // namespace descent
