#include "core/learning/minimisers/exact/classifier.hpp"

#include "core/math/least_squares/least_squares.hpp"
#include "core/math/linear_algebra/products.hpp"

namespace descent {

LinearFunctions LinearFunctions::of(LinearSystem& system, Index outputs) {
    const Features* tall = system.tall_features();
    if (tall == nullptr) return {mirrored(system.gram()), true};
    const Matrix features = tall->block(0, tall->columns());
    // A step factorises one matrix of side p·outputs, or else inverts one of side n for each output.
    const double side = static_cast<double>(features.cols() * outputs) / static_cast<double>(features.rows());
    if (side * side * side < 3.0 * static_cast<double>(outputs)) return {features, false};
    return {product(features, features.transpose()), true};
}

LinearFunctions LinearFunctions::on(const std::vector<Index>& samples) const {
    return {dual ? Matrix(table(samples, samples)) : Matrix(table(samples, Eigen::indexing::all)), dual};
}

double LinearFunctions::scale() const {
    const double mean = (dual ? table.trace() : table.squaredNorm()) / static_cast<double>(table.rows());
    return mean > 0 ? mean : 1;
}

Classifier::Classifier(const ClassProblem& problem)
    : coefficients(Matrix::Zero(problem.functions.table.cols(), problem.labels.cols())),
      intercept(Eigen::RowVectorXd::Zero(problem.labels.cols())),
      linear(Matrix::Zero(problem.labels.rows(), problem.labels.cols())) {}

Vector margins(const Matrix& outputs, const Matrix& labels) {
    if (labels.cols() == 1) return outputs.cwiseProduct(labels.cwiseSign());
    const Matrix others = (labels.array() > 0.5).select(-INFINITY, outputs);
    return (labels.array() > 0.5).select(outputs, 0).matrix().rowwise().sum() - others.rowwise().maxCoeff();
}

}  // namespace descent
