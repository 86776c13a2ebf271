// The largest eigenvalue of a symmetric matrix that is too large to store.
#pragma once

#include <functional>
#include <stop_token>

#include "core/math/matrix.hpp"

namespace descent {

/// Uses Lanczos iteration, and is accurate to about twelve digits. `times` multiplies a vector of `size` entries by the
/// matrix. Throws Stopped.
double largest_eigenvalue(Index size, const std::function<Vector(const Vector&)>& times, const std::stop_token& stop);

}  // namespace descent
