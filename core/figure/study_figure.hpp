// Results and view in, figure out. Pure, and quick enough to run on every change.
#pragma once

#include "core/figure/figure.hpp"
#include "core/study/theory.hpp"

namespace descent {

/// The results may be partial or empty, and the theory too.
Figure study_figure(const Study& study, const Results& results, const Theory& theory);

/// Until a curve has its first new point, its old line stays, dimmed.
void keep_old_curves(Figure& next, const Figure& old);
/// Draws another figure's curves faintly behind this one's, on the panels that measure the same.
void add_pinned(Figure& figure, const Figure& pinned, const std::string& note);

}  // namespace descent
