// The dense types that the numerics share.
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

/// A column for each item, from the vector that `column` gives for it.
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

/// With this many rows, every column is aligned to 16 bytes. OpenBLAS's SSE kernels order a sum by that alignment.
constexpr Index aligned_rows(Index rows) {
    return rows + rows % 2;
}

/// Makes it at least that large, with aligned columns, and keeps its entries. The new ones are not set.
void make_room(Matrix& matrix, Index rows, Index columns);

/// The parts have as many rows.
Matrix side_by_side(std::initializer_list<Matrix> parts);

}  // namespace descent
