// Results and view in, figure out. Pure, and quick enough to run on every change.
#pragma once

#include "core/plot/panels/shown_fits.hpp"
#include "core/report/theory.hpp"

namespace descent {

/// The results may be partial or empty, and so may the theory and the fits.
Figure study_figure(const Study& study, const Results& results, const Theory& theory, const FitPanels& fits = {});

/// Whether training error is visibly the larger where only its labels are noisy.
bool above_test_by_noise(const Problem& problem, double training, double test);

/// Leaves only that plot and the fits, lettered anew.
void keep_plot(Figure& figure, int plot);

/// Only the axes of the plots and their muted level lines, by which the curves are to be guessed.
Figure concealed(Figure figure);

/// Until a curve has its first new point, its old line stays, dimmed.
void keep_old_curves(Figure& next, const Figure& old);

}  // namespace descent
