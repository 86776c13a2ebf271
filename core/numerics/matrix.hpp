// The dense types that the numerics share.
#pragma once

#include <Eigen/Core>
#include <vector>

namespace descent {

using Index = Eigen::Index;
using Vector = Eigen::VectorXd;
using Matrix = Eigen::MatrixXd;

/// One sample or neuron a row, stored row by row so that a prefix is contiguous.
using Points = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

inline double mean_square(const Vector& values) {
    return values.squaredNorm() / static_cast<double>(values.size());
}

inline std::vector<double> to_list(const Vector& values) {
    return {values.data(), values.data() + values.size()};
}

}  // namespace descent
