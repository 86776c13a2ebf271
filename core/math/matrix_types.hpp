// The dense types that the numerics share, by name only: a header that just passes them on spares its users Eigen.
#pragma once

#include <cstddef>

namespace Eigen {
template <typename Scalar, int Rows, int Columns, int Options, int MostRows, int MostColumns>
class Matrix;
}

namespace descent {

using Index = std::ptrdiff_t;
using Vector = Eigen::Matrix<double, -1, 1, 0, -1, 1>;
using Matrix = Eigen::Matrix<double, -1, -1, 0, -1, -1>;

/// One sample or neuron a row, stored row by row so that a prefix is contiguous.
using Points = Eigen::Matrix<double, -1, -1, 1, -1, -1>;

}  // namespace descent
