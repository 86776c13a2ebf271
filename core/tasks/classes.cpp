#include "core/tasks/classes.hpp"

#include <algorithm>
#include "core/math/matrix.hpp"

namespace descent {

Vector to_outputs(const std::vector<double>& values, int classes) {
    const auto numbers = Vector::Map(values.data(), std::ssize(values)).array();
    if (classes == 0) return numbers;
    if (classes == 2) return 2 * numbers - 1;
    Matrix outputs = Matrix::Zero(numbers.size(), classes);
    for (Index row = 0; row < numbers.size(); ++row) outputs(row, static_cast<Index>(numbers[row])) = 1;
    return outputs.reshaped();
}

std::vector<double> from_outputs(const Vector& outputs, int classes) {
    if (classes == 0) return to_list(outputs);
    if (classes == 2) return to_list((outputs.array() > 0).cast<double>());
    const Matrix shares = outputs.reshaped(Eigen::AutoSize, classes);
    std::vector<double> out;
    for (const auto row : shares.rowwise())
        out.push_back(static_cast<double>(std::max_element(row.begin(), row.end()) - row.begin()));
    return out;
}

}  // namespace descent
