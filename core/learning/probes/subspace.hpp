// How well a layer's neurons span the directions along which the truth varies.
#pragma once

#include <string>
#include <vector>

#include "core/learning/probes/metrics.hpp"
#include "core/math/matrix.hpp"
#include "core/tasks/problem.hpp"

namespace descent {

/// The coordinates in the truth's formula, rising from 0. None on data, or if it names all.
std::vector<int> named_coordinates(const Problem& problem);
/// The truth's, as orthonormal columns. None on data, or if it varies along all. It may take a moment.
Matrix hidden_directions(const Problem& problem);
/// Why there are none, as a sentence with the cure; empty if there are some.
std::string why_nothing_is_hidden(const Problem& problem);

/// The leading right singular vectors, as columns, of the neurons' first d weights times their top weights. Those
/// that the layer is too narrow for are 0.
Matrix leading_directions(const Points& neurons, const Matrix& top, Index d, Index count);

/// Sets the correlation, and that of each hidden direction, unless nothing is hidden.
void note_correlations(const Problem& problem, const Points& neurons, const Matrix& top, Metrics& metrics);

}  // namespace descent
