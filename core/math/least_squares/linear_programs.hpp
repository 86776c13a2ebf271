// Two fits that are linear programs: minimum-ℓ1 interpolation, and a non-negative fit with ℓ1 loss.
#pragma once

#include <stop_token>

#include "core/math/matrix.hpp"

namespace descent {

/// The w of least ℓ1 norm with H·w = y, for a wide H. Throws SolveError if there is none.
Vector least_l1(Matrix features, Vector y, const std::stop_token& stop = {});

/// The w ≥ 0 that minimises ‖A·w − y‖₁.
Vector nonnegative_fit(const Matrix& columns, const Vector& y);

}  // namespace descent
