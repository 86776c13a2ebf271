#include "core/math/matrix.hpp"

#include <algorithm>
#include <utility>

#include "core/base/system/machine.hpp"

namespace descent {

void make_room(Matrix& matrix, Index rows, Index columns) {
    rows = aligned_rows(rows);
    if (rows <= matrix.rows() && columns <= matrix.cols()) return;
    Matrix larger(std::max(rows, matrix.rows()), std::max(columns, matrix.cols()));
    prefer_large_pages(larger.data(), larger.size() * sizeof(double));
    larger.topLeftCorner(matrix.rows(), matrix.cols()) = matrix;
    matrix.swap(larger);
}

Matrix mirrored(const Eigen::Ref<const Matrix>& lower) {
    const Index n = lower.rows();
    Matrix out(n, n);
    prefer_large_pages(out.data(), out.size() * sizeof(double));
    // A strip of rows is read at once, so that each cache line is fetched only once.
    constexpr Index strip = 16;
    for (Index first = 0; first < n; first += strip) {
        const Index end = std::min(n, first + strip);
        for (Index i = 0; i < end; ++i) {
            for (Index k = std::max(first, i + 1); k < end; ++k) out(i, k) = lower(k, i);
        }
        for (Index k = first; k < end; ++k) out.col(k).tail(n - k) = lower.col(k).tail(n - k);
    }
    return out;
}

Matrix side_by_side(std::initializer_list<Matrix> parts) {
    Index columns = 0;
    for (const Matrix& part : parts) columns += part.cols();
    Matrix out(parts.begin()->rows(), columns);
    Index first = 0;
    for (const Matrix& part : parts) out.middleCols(std::exchange(first, first + part.cols()), part.cols()) = part;
    return out;
}

}  // namespace descent
