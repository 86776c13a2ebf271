// The kernel matrix of the infinitely wide NTK.
#pragma once

#include <stop_token>

#include "core/numerics/matrix.hpp"

namespace descent {

/// The lower triangle of H∞, for embedded inputs.
Matrix infinite_gram(const Points& x, const std::stop_token& stop = {});

}  // namespace descent
