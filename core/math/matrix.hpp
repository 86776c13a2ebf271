// The dense matrix and vector types, with Eigen's definitions, and a few functions on them.
#pragma once

#include <Eigen/Core>
#include <type_traits>
#include <vector>

#include "core/math/matrix_types.hpp"

namespace descent {

static_assert(std::is_same_v<Vector, Eigen::VectorXd> && std::is_same_v<Matrix, Eigen::MatrixXd> && Points::IsRowMajor);

inline double mean_square(const Vector& values) {
    return values.squaredNorm() / static_cast<double>(values.size());
}

inline std::vector<double> to_list(const Vector& values) {
    return {values.data(), values.data() + values.size()};
}

/// Returns the matrix whose k-th column is column(items[k]).
template <typename Items, typename Column>
Matrix columns_from(const Items& items, const Column& column) {
    Matrix out;
    Index k = 0;
    for (const auto& item : items) {
        const Vector values = column(item);
        if (k == 0) out.resize(values.size(), std::ssize(items));
        out.col(k++) = values;
    }
    return out;
}

/// Rounds up to a number of rows with which every column is aligned to 16 bytes. That keeps results reproducible, since
/// the order of a sum in OpenBLAS's SSE routines depends on the alignment.
constexpr Index aligned_rows(Index rows) {
    return rows + rows % 2;
}

/// Enlarges the matrix to at least this size, with aligned columns. Old entries are kept, and new ones are
/// uninitialised.
void make_room(Matrix& matrix, Index rows, Index columns);

/// The symmetric matrix that has this lower triangle.
Matrix mirrored(const Eigen::Ref<const Matrix>& lower);

/// Concatenates matrices that have the same number of rows.
Matrix side_by_side(std::initializer_list<Matrix> parts);

}  // namespace descent
