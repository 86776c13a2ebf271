// Forward declarations of the dense types. A header that only passes matrices on includes this, and need not include
// Eigen.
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

/// A matrix with one row for each sample or neuron. It is stored row by row, so that its first rows are contiguous.
using Points = Eigen::Matrix<double, -1, -1, 1, -1, -1>;

}  // namespace descent
