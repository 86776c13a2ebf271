#include "core/math/least_squares/linear_system.hpp"

#include <cmath>

#include "core/math/least_squares/least_squares.hpp"
#include "core/math/linear_algebra/products.hpp"

namespace descent {

Vector LinearSolution::weights_for(const Features& features) const {
    return weights.size() > 0 ? weights : features.transposed_times(dual);
}

std::vector<LinearSolution> solutions_from(const Matrix& coefficients, const Matrix& fitted, bool dual) {
    std::vector<LinearSolution> out;
    for (Index k = 0; k < coefficients.cols(); ++k) {
        const double square = coefficients.col(k).dot((dual ? fitted : coefficients).col(k));
        out.push_back({.fitted = fitted.col(k), .norm = std::sqrt(std::max(0.0, square))});
        (dual ? out.back().dual : out.back().weights) = coefficients.col(k);
    }
    return out;
}

GramModes GramModes::by_sample() const {
    if (tall == nullptr) return *this;
    return {product(tall->block(0, tall->columns()), vectors) * values.cwiseSqrt().cwiseInverse().asDiagonal(), values,
            0, nullptr, vector_error};
}

Vector GramModes::by_mode(const Vector& y) const {
    if (tall == nullptr) return vectors.transpose() * y;
    return (vectors.transpose() * tall->transposed_times(y)).cwiseQuotient(values.cwiseSqrt());
}

LinearSolution GramModes::solution(const Vector& coefficients) const {
    LinearSolution out{.norm = std::sqrt(coefficients.cwiseAbs2().dot(values))};
    if (tall == nullptr) {
        out.dual = vectors * coefficients;
        out.fitted = vectors * coefficients.cwiseProduct(values);
    } else {
        out.weights = vectors * coefficients.cwiseProduct(values.cwiseSqrt());
        out.fitted = tall->times(out.weights);
    }
    return out;
}

}  // namespace descent
