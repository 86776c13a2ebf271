// Randomised quasi-Monte Carlo, for integrals over several coordinates.
#pragma once

#include "core/numerics/matrix.hpp"

namespace descent {

/// The first Sobol points in the open unit cube, under a digital shift that `replicate` selects.
Points sobol_points(Index count, Index dimensions, int replicate);

double normal_quantile(double probability);
/// Zero for no degrees of freedom.
double chi_square_quantile(double probability, int degrees_of_freedom);

}  // namespace descent
