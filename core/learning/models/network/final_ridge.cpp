#include "core/learning/models/network/final_ridge.hpp"

#include "core/learning/losses/loss.hpp"
#include "core/learning/minimisers/exact/choice_of_ridge.hpp"
#include "core/math/least_squares/least_squares.hpp"

namespace descent {
namespace {

/// Applies the function to a few hundred inputs at a time, so that the layers' activities need little memory.
Matrix in_blocks(const Points& x, const LastLayer& function) {
    Matrix out;
    for (Index first = 0; first < x.rows(); first += 256) {
        const Matrix block = function(x.middleRows(first, std::min<Index>(256, x.rows() - first)));
        out.resize(x.rows(), block.cols());
        out.middleRows(first, block.rows()) = block;
    }
    return out;
}

struct OutputLayer {
    Matrix weights;
    Eigen::RowVectorXd intercept;
};

/// Centring the features and the labels leaves the intercept out of the penalty.
OutputLayer by_least_squares(Matrix features, Matrix labels, double ridge, bool intercept,
                             const std::stop_token& stop) {
    const Eigen::RowVectorXd feature_means = (intercept ? 1.0 : 0.0) * features.colwise().mean();
    const Eigen::RowVectorXd label_means = (intercept ? 1.0 : 0.0) * labels.colwise().mean();
    features.rowwise() -= feature_means;
    labels.rowwise() -= label_means;
    const StoredFeatures stored(std::move(features));
    LeastSquares system(stored, {stop});
    const double penalty = ridge * static_cast<double>(labels.rows());
    Matrix weights(stored.columns(), labels.cols());
    for (Index k = 0; k < labels.cols(); ++k)
        weights.col(k) = system.solve(labels.col(k), penalty, LeastSquares::usual_cutoff).weights_for(stored);
    return {weights, label_means - feature_means * weights};
}

OutputLayer by_classifier(Matrix features, const Matrix& labels, const Loss& loss, double ridge, bool intercept,
                          const std::stop_token& stop) {
    if (loss.exact_path == nullptr) throw SolveError("this loss has no exact fit: set final_ridge to off");
    const StoredFeatures stored(std::move(features));
    LeastSquares system(stored, {stop});
    const auto functions = LinearFunctions::of(system, loss.couples_outputs ? labels.cols() : 1);
    const Classifier found = fit_classifier({functions, labels, intercept, stop}, loss, ridge);
    return {functions.dual ? stored.transposed_times_each(found.coefficients) : found.coefficients, found.intercept};
}

}  // namespace

void refit_output_layer(const LastLayer& last_layer, const Learner& learner, bool intercept, const RunData& data,
                        Fit& fit) {
    Matrix features = in_blocks(data.train().x, last_layer);
    const double root = std::sqrt(static_cast<double>(features.cols()));
    features /= root;
    const Matrix labels = data.train().labels().reshaped(features.rows(), Eigen::AutoSize);
    const double ridge = learner.final_ridge.value();
    const OutputLayer found =
        learner.loss->quadratic
            ? by_least_squares(std::move(features), labels, ridge, intercept, data.stop())
            : by_classifier(std::move(features), labels, *learner.loss, ridge, intercept, data.stop());

    fit.predict = [last_layer, top = Matrix(found.weights / root)](const Points& x) -> Vector {
        return in_blocks(x, [&](const Points& block) -> Matrix { return last_layer(block) * top; }).reshaped();
    };
    fit.intercept = {};
    if (intercept) fit.add_intercept(found.intercept);
    fit.metrics.set(metric::train_mse, NAN);
    fit.internals.arrays["refit"] = {top_names(labels.cols()), found.weights};
    if (!fit.internals.connections.empty()) fit.internals.connections.back() = found.weights.transpose();
}

double refit_cost(const Learner& learner, const Problem& problem, double p) {
    return learner.final_ridge ? (learner.loss->quadratic ? 1 : 10 * problem.outputs()) * solve_cost(problem.n, p) : 0;
}

double refit_memory(const Learner& learner, const Problem& problem, double p) {
    if (!learner.final_ridge) return 0;
    const double side = std::min<double>(problem.n, p * problem.outputs());
    const double newton = learner.loss->quadratic ? 0 : 8 * (8.0 + problem.outputs()) * side * side;
    return 24 * p * (problem.n + 256) + LeastSquares::memory(problem.n, p) + newton;
}

}  // namespace descent
