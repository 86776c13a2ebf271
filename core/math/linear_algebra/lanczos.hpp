// The largest eigenvalue of a symmetric matrix that is too large to store.
#pragma once

#include <functional>
#include <stop_token>

#include "core/math/matrix.hpp"

namespace descent {

/// Uses Lanczos iteration. `times` multiplies a vector of `size` entries by the matrix. The relative error is at most
/// `tolerance`, and usually about its square. Throws Stopped.
double largest_eigenvalue(Index size, const std::function<Vector(const Vector&)>& times, const std::stop_token& stop,
                          double tolerance = 1e-7);

}  // namespace descent
