// An elementary function of each entry of a matrix.
#pragma once

#include "core/math/matrix.hpp"
#include "core/math/simd/simd.hpp"

namespace descent {

template <simd::Function function>
void entrywise(Matrix& values) {
    simd::apply(function, values.data(), values.size());
}

}  // namespace descent
