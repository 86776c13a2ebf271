// Notes that explain what may surprise in a study's figure. Warnings about the results are in core/report/warnings.hpp.
#pragma once

#include "core/plot/panels/sweep_view.hpp"

namespace descent {

/// Adds a note for each curve that a rescaled x axis cannot show.
void note_curves_off_the_axis(const SweepView& view, Figure& figure);

/// Adds the other notes, such as why the training error is above the test error. The figure must have its panels.
void add_explanations(const SweepView& view, Figure& figure);

/// Whether the training error is over 10% above the test error on a problem with noise. Only the training labels are
/// noisy, which explains it.
bool above_test_by_noise(const Problem& problem, double training, double test);

}  // namespace descent
