// A fit beside its truth and its samples.
#pragma once

#include "core/views/inspector/refit.hpp"

namespace descent {

/// Whether the legend names every mark, or only the learned function and the truth.
enum class Labelled { all, curves };

/// False if `fit_panel` is the confusion matrix, as it is for classes with too many inputs to draw.
bool fit_shows_samples(const Problem& problem);

/// Whether the fit has one learned direction, which `fit_panel` can use as its x axis.
bool shows_direction(const InspectedFit& run);

/// An axis for the first input, which covers the training inputs and the test inputs. The problem must have a `space`.
Axis input_axis(const Problem& problem);

/// Draws the fit in the way that suits its task and model. For classes with two inputs, that is the decision map.
Panel fit_panel(const InspectedFit& run, Labelled labelled = Labelled::all);

/// The fit's training error, or 0 if that is only rounding.
double training_error(const InspectedFit& run);

/// A mark with these points. Of dots, only the first 500 are kept.
Mark mark_of(Mark::Kind kind, const Stroke& stroke, const std::string& label, const Vector& x, const Vector& y);

}  // namespace descent
