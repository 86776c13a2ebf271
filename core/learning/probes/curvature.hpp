// What the models share in computing their sharpness.
#pragma once

#include <functional>
#include <stop_token>

#include "core/learning/losses/loss.hpp"

namespace descent {

/// For each sample: the Hessian, with respect to its outputs, of the loss that descent follows, times its row of
/// `moves`. A kink counts as flat.
Matrix curvature_times(const Loss& loss, const Matrix& outputs, const Matrix& moves);

/// The largest eigenvalue of the Hessian by which `times` multiplies, to four digits or more. Lanczos iteration
/// finds it with at most 100 products. Throws Stopped.
double largest_curvature(Index size, const std::function<Vector(const Vector&)>& times, const std::stop_token& stop);

}  // namespace descent
