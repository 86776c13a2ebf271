// An elementary function of each entry of a matrix.
#pragma once

#include "core/numerics/kernels.hpp"
#include "core/numerics/matrix.hpp"

namespace descent {

template <kernels::Function function>
void entrywise(Matrix& values) {
    kernels::apply(function, values.data(), values.size());
}

}  // namespace descent
