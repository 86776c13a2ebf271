// Finds the one direction along which a truth varies, if there is one.
#pragma once

#include <functional>

#include "core/numerics/matrix.hpp"

namespace descent {

/// The unit vector a for which f(x) = g(a·x) on all of `samples`; empty if there is none. f may have kinks and jumps.
Vector ridge_direction(const std::function<double(const Vector&)>& f, const Points& samples);

/// The same for a function of the circle's angle, with these Fourier coefficients: its only axis of symmetry.
Vector symmetry_axis(const std::function<double(double)>& f, const std::vector<double>& coefficients);

}  // namespace descent
