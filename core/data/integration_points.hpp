// Quasi-random inputs, for the means that no quadrature gives.
#pragma once

#include "core/inputs/input_law.hpp"
#include "core/numerics/matrix.hpp"
#include "core/numerics/sobol.hpp"

namespace descent {

struct WeightedPoints {
    Points x;
    Vector weights;  ///< They add up to 1.
};

/// Only the first `used` coordinates.
inline WeightedPoints integration_points(const InputSpace& space, Index used, Index count, double widening = 1) {
    Points x = sobol_points(count, used + 1, 0);
    const Vector weights = space.law->from_cube(space.d, x, widening);
    return {x.leftCols(used), weights / weights.sum()};
}

}  // namespace descent
