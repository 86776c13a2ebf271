// How well a layer's neurons span the directions along which the truth varies.
#pragma once

#include <string>
#include <vector>

#include "core/learning/probes/metrics.hpp"
#include "core/math/matrix.hpp"
#include "core/tasks/problem.hpp"

namespace descent {

/// The coordinates that the truth's formula names, counted from 0. Empty if there is no truth, or if it names all or
/// has a sum over them.
std::vector<int> named_coordinates(const Problem& problem);
/// The directions along which the truth varies, as orthonormal columns. Empty if there is no truth, or if it varies
/// along all. It may take a moment.
Matrix hidden_directions(const Problem& problem);
/// Why there are no hidden directions and what to do about it, as a sentence; empty if there are some.
std::string why_nothing_is_hidden(const Problem& problem);

/// The directions that a layer has found, as columns: the leading right singular vectors of the neurons' first d
/// weights times their top weights. If the layer has too few neurons, the last columns are 0.
Matrix leading_directions(const Points& neurons, const Matrix& top, Index d, Index count);

/// Sets the correlation, and that of each hidden direction, unless nothing is hidden.
void note_correlations(const Problem& problem, const Points& neurons, const Matrix& top, Metrics& metrics);

}  // namespace descent
