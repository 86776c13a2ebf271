// Randomised quasi-Monte Carlo, for integrals over several coordinates.
#pragma once

#include "core/math/matrix.hpp"

namespace descent {

/// Returns the first `count` Sobol points in the open unit cube, randomised by a digital shift that `replicate`
/// selects. Boost's table has a few thousand dimensions. Any further coordinates are ordinary random numbers.
Points sobol_points(Index count, Index dimensions, int replicate);

/// Maps all columns but the last from uniform numbers to normals of this variance. Returns the importance weights with
/// which the points represent standard normals, up to a constant factor.
Vector normals_from_cube(Points& points, double variance);

}  // namespace descent
