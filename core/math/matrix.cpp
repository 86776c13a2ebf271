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

Matrix side_by_side(std::initializer_list<Matrix> parts) {
    Index columns = 0;
    for (const Matrix& part : parts) columns += part.cols();
    Matrix out(parts.begin()->rows(), columns);
    Index first = 0;
    for (const Matrix& part : parts) out.middleCols(std::exchange(first, first + part.cols()), part.cols()) = part;
    return out;
}

}  // namespace descent
