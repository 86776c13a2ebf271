// The largest eigenvalue of a symmetric matrix that is too large to store.
#pragma once

#include <functional>
#include <stop_token>

#include "core/math/matrix.hpp"

namespace descent {

/// By Lanczos iteration, to about twelve digits. `times` multiplies a vector of that size by the matrix. Throws
/// Stopped.
double largest_eigenvalue(Index size, const std::function<Vector(const Vector&)>& times, const std::stop_token& stop);

}  // namespace descent
