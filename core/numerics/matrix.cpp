#include "core/numerics/matrix.hpp"

namespace descent {

Matrix side_by_side(std::initializer_list<Matrix> parts) {
    Index columns = 0;
    for (const Matrix& part : parts) columns += part.cols();
    Matrix out(parts.begin()->rows(), columns);
    Index first = 0;
    for (const Matrix& part : parts) {
        out.middleCols(first, part.cols()) = part;
        first += part.cols();
    }
    return out;
}

}  // namespace descent
