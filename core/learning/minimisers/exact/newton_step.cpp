#include "core/learning/minimisers/exact/newton_step.hpp"

#include "core/math/linear_algebra/cholesky.hpp"
#include "core/math/linear_algebra/products.hpp"

namespace descent {
namespace {

constexpr double step_accuracy = 1e-3;

/// A sample whose curvature is below this is left out. All such samples together add little to the penalty's own.
double least_curvature(const ClassProblem& problem, const Curvatures& curvatures) {
    return step_accuracy * curvatures.of_weights /
           (problem.functions.scale() * static_cast<double>(problem.labels.rows()));
}

std::vector<Index> entries_above(const Vector& values, double least) {
    std::vector<Index> places;
    for (Index k = 0; k < values.size(); ++k) {
        if (values[k] > least) places.push_back(k);
    }
    return places;
}

/// Calls `factorise` on the matrix until it succeeds, and raises the diagonal a little more before each try. That only
/// shortens the step in directions whose curvature is lost in rounding.
void factorise_damped(Matrix& lower, const std::function<bool()>& factorise) {
    for (int digits = 15; digits >= 7; digits -= 2) {
        lower.diagonal() *= 1 + std::pow(10.0, -digits);
        if (lower.size() == 0 || factorise()) return;
    }
    throw LostInRounding();
}

Cholesky damped_cholesky(Matrix lower, const std::stop_token& stop) {
    Cholesky factor;
    factorise_damped(lower, [&] { return (factor = {}).factor(lower, 0, stop); });
    return factor;
}

/// In the weights, with the intercept as the weight of a feature that is always 1. The second derivatives in several
/// outputs are a sum over the pairs of classes: s_a·s_b/Σs times (e_a − e_b)(e_a − e_b)ᵀ.
NewtonMove primal_step(const ClassProblem& problem, const Curvatures& curvatures, const NewtonMove& gradient) {
    const Matrix& features = problem.functions.table;
    const Matrix& s = curvatures.of_loss;
    const Index p = features.cols();
    const Index side = p + (problem.intercept ? 1 : 0);
    const double least = least_curvature(problem, curvatures);
    const auto weighted_scatter = [&](const Vector& weights) -> Matrix {
        const std::vector<Index> rows = entries_above(weights, least);
        const Vector roots = weights(rows).cwiseSqrt();
        Matrix scaled(roots.size(), side);
        for (Index k = 0; k < p; ++k) scaled.col(k) = roots.cwiseProduct(features.col(k)(rows));
        if (problem.intercept) scaled.col(p) = roots;
        Matrix sum = product(scaled.transpose(), scaled, {.diagonal = 0, .stop = problem.stop});
        if (problem.intercept) sum(p, p) = weights.sum();
        return sum;
    };
    Matrix hessian = s.cols() == 1 ? weighted_scatter(s) : Matrix::Zero(side * s.cols(), side * s.cols());
    const Vector totals = s.rowwise().sum().cwiseMax(1e-300);
    for (Index a = 0; a < s.cols(); ++a) {
        for (Index b = 0; b < a; ++b) {
            const Matrix pair = weighted_scatter(s.col(a).cwiseProduct(s.col(b).cwiseQuotient(totals)));
            hessian.block(a * side, a * side, side, side) += pair;
            hessian.block(b * side, b * side, side, side) += pair;
            hessian.block(a * side, b * side, side, side) = -mirrored(pair);
        }
        hessian.diagonal().segment(a * side, p).array() += curvatures.of_weights;
        if (problem.intercept) hessian(a * side + p, a * side + p) += curvatures.of_intercept;
    }
    Matrix move(side, s.cols());
    move.topRows(p) = -gradient.coefficients;
    if (problem.intercept) move.row(p) = -gradient.intercept;
    move.reshaped() = damped_cholesky(std::move(hessian), problem.stop).solve(move.reshaped());
    return {move.topRows(p), problem.intercept ? Eigen::RowVectorXd(move.row(p)) : 0 * gradient.intercept};
}

/// Solves (S·G + λ)·a = r, where G is the Gram matrix and S holds the samples' curvatures.
///
/// With one output, the samples with curvature give the system (G + λ/s)·a = r/s, and the others have a = r/λ. With
/// several, S·u is s·(u − t), where t is the mean of a sample's outputs weighted by s. For known t, each class is such
/// a system, and the n numbers t follow from one more.
class DualSystem {
public:
    DualSystem(const ClassProblem& problem, const Curvatures& curvatures)
        : gram_(problem.functions.table), penalty_(curvatures.of_weights), s_(curvatures.of_loss) {
        // A class that dwarfs the others hardly changes diag(s) − s·sᵀ/Σs any more, but would cost many digits.
        for (Index i = 0; coupled() && i < s_.rows(); ++i) {
            Index top = 0;
            const double largest = s_.row(i).maxCoeff(&top);
            s_(i, top) = 0;
            s_(i, top) = std::min(largest, s_.row(i).sum() / step_accuracy);
        }
        const double least = least_curvature(problem, curvatures);
        left_out = (s_.array() > least).select(0, s_).colwise().sum();
        s_ = (s_.array() > least).select(s_, 0);
        Matrix of_means = Matrix::Zero(coupled() ? s_.rows() : 0, coupled() ? s_.rows() : 0);
        for (Index c = 0; c < s_.cols(); ++c) {
            throw_if_stopped(problem.stop);
            const std::vector<Index>& rows = rows_.emplace_back(entries_above(s_.col(c), 0));
            Matrix block = gram_(rows, rows);
            block.diagonal() += penalty_ * s_.col(c)(rows).cwiseInverse();
            if (!coupled()) {
                factor_ = damped_cholesky(std::move(block), problem.stop);
                return;
            }
            Matrix& inverse = inverses_.emplace_back();
            factorise_damped(block, [&] { return invert_definite(inverse = block); });
            of_means(rows, rows) += inverse;
        }
        of_means.diagonal() = (of_means.diagonal().array() > 0).select(of_means.diagonal(), 1);
        factor_ = damped_cholesky(std::move(of_means), problem.stop);
    }

    [[nodiscard]] Matrix solve(const Matrix& right) const {
        Matrix a = (s_.array() > 0).select(0, right / penalty_);
        const Matrix known = a.isZero(0) ? a : Matrix(gram_ * a);
        Vector excess = (s_.array() > 0).select(right / penalty_, 0).rowwise().sum();
        for (Index c = 0; c < s_.cols(); ++c) {
            const std::vector<Index>& rows = rows_[c];
            if (rows.empty()) continue;
            const Vector targets = right.col(c)(rows).cwiseQuotient(s_.col(c)(rows)) - known.col(c)(rows);
            a.col(c)(rows) = coupled() ? Vector(inverses_[c] * targets) : factor_.solve(targets);
            excess(rows) -= a.col(c)(rows);
        }
        if (!coupled()) return a;
        const Vector means = factor_.solve(excess);
        for (Index c = 0; c < s_.cols(); ++c) {
            if (!rows_[c].empty()) a.col(c)(rows_[c]) += Vector(inverses_[c] * Vector(means(rows_[c])));
        }
        return a;
    }

    /// S times a change of 1 in that output, on every sample.
    [[nodiscard]] Matrix response_to_intercept(Index output) const {
        if (!coupled()) return s_;
        const Vector shares = s_.col(output).cwiseQuotient(s_.rowwise().sum().cwiseMax(1e-300));
        Matrix response = -(shares.asDiagonal() * s_);
        response.col(output) += s_.col(output);
        return response;
    }

    /// For each output, the sum of the curvatures that were left out.
    Eigen::RowVectorXd left_out;

private:
    [[nodiscard]] bool coupled() const { return s_.cols() > 1; }

    const Matrix& gram_;
    double penalty_;
    Matrix s_;
    std::vector<std::vector<Index>> rows_;  ///< For each output, the samples that have curvature.
    std::vector<Matrix> inverses_;          ///< Of each output's system, if there are several.
    Cholesky factor_;                       ///< Of the one output's system, or of that for t.
};

/// The intercepts are found from a small system of their own, once the dual coefficients are eliminated.
NewtonMove dual_step(const ClassProblem& problem, const Curvatures& curvatures, const NewtonMove& gradient) {
    const DualSystem system(problem, curvatures);
    NewtonMove move{system.solve(-gradient.coefficients), 0 * gradient.intercept};
    if (!problem.intercept) return move;
    const Index outputs = problem.labels.cols();
    std::vector<Matrix> responses;
    Matrix reduced(outputs, outputs);
    for (Index c = 0; c < outputs; ++c) {
        responses.push_back(system.solve(system.response_to_intercept(c)));
        reduced.row(c) = curvatures.of_weights * responses.back().colwise().sum();
    }
    reduced.diagonal().array() += curvatures.of_intercept + system.left_out.array().transpose();
    // Raising all intercepts alike changes no loss, so that direction gets a curvature of the usual size.
    if (outputs > 1) reduced.array() += reduced.diagonal().mean();
    const Eigen::RowVectorXd right =
        (gradient.coefficients + curvatures.of_weights * move.coefficients).colwise().sum() - gradient.intercept;
    move.intercept = damped_cholesky(std::move(reduced), problem.stop).solve(right);
    for (Index c = 0; c < outputs; ++c) move.coefficients -= move.intercept[c] * responses[c];
    return move;
}

}  // namespace

NewtonMove newton_step(const ClassProblem& problem, const Curvatures& curvatures, const NewtonMove& gradient) {
    NewtonMove move = (problem.functions.dual ? dual_step : primal_step)(problem, curvatures, gradient);
    if (problem.labels.cols() == 1) return move;
    // Only the differences between the outputs matter, so their mean stays 0. Any move of it is rounding.
    move.coefficients.colwise() -= Vector(move.coefficients.rowwise().mean());
    move.intercept.array() -= move.intercept.mean();
    return move;
}

}  // namespace descent
