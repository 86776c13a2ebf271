// Randomised quasi-Monte Carlo, for integrals over several coordinates.
#pragma once

#include "core/math/matrix.hpp"

namespace descent {

/// The first Sobol points in the open unit cube, under a digital shift that `replicate` selects. Beyond
/// the few thousand dimensions of its table, the coordinates are plainly random.
Points sobol_points(Index count, Index dimensions, int replicate);

/// Turns all columns but the last into normals of this variance, and returns the weights that make them standard.
Vector normals_from_cube(Points& points, double variance);

double normal_quantile(double probability);
/// Zero for no degrees of freedom.
double chi_square_quantile(double probability, int degrees_of_freedom);

}  // namespace descent
