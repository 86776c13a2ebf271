// A classifier over two inputs: its regions, its boundary and the training samples.
#pragma once

#include "core/views/inspector/refit.hpp"

namespace descent {

/// Whether the task has classes and just two inputs, so that the decision map shows all of a fit. It reads no file, and
/// is false for a task that is not ready.
bool has_decision_map(const Problem& problem);

/// The task must have classes, and `plane_coordinates`.
Panel decision_map(const InspectedFit& run);

/// A map shows no more samples than this.
constexpr Index most_classified_samples = 600;

}  // namespace descent
