// Gradient descent and SGD on a linear model, starting from zero.
#pragma once

#include "core/learning/minimisers/training.hpp"
#include "core/math/least_squares/linear_system.hpp"

namespace descent {

/// Descends on the sum of the losses of H·w plus penalty·‖w‖², times the loss's descent factor. A step of SGD takes one
/// sample, drawn with replacement, and one nth of the penalty. The weights stay in H's row space (Ju et al., Lemma 6),
/// so unless H has more rows than columns, the n dual coefficients are trained in their place, which needs only H·Hᵀ.
/// A step of SGD therefore costs O(min(n, p)). With a constant step and a ridge, it stays near the exact fit but does
/// not converge.
///
/// For plain gradient descent on the squared loss, ExactDescent gives the same in closed form.
class LinearDescent : public Training {
public:
    /// A column for each sample: its features or, if `dual`, its inner products with all samples.
    struct Samples {
        explicit Samples(LinearSystem& system);

        Matrix columns;
        bool dual;
        double longest;  ///< The largest square length of a sample's features.
    };

    struct Options {
        const Loss& loss;
        double penalty;
        double step_size;
        bool stochastic;
        bool intercept = false;
        StepRule rule;
    };

    /// `y` has a column for each output.
    LinearDescent(const Samples& samples, Matrix y, const Options& options, const RunData& data);

    /// One for each output, without the intercept.
    [[nodiscard]] std::vector<LinearSolution> solutions() const {
        return solutions_from(state_, fitted_, samples_.dual);
    }
    [[nodiscard]] const Eigen::RowVectorXd& intercept() const { return intercept_; }

private:
    double evaluate(const Batch* batch) override;
    int step(int until) override;
    void step_on(Index sample);
    /// Takes the step of `step_on` through `update`, once `of_sample_` holds the loss's derivatives.
    void step_by_rule(Index sample, double length);

    const Samples& samples_;
    Matrix y_;
    Options options_;
    RandomStream order_;
    Matrix state_ = Matrix::Zero(samples_.columns.rows(), y_.cols());  ///< The dual coefficients, or the weights.
    Matrix fitted_ = Matrix::Zero(y_.rows(), y_.cols());               ///< H·w.
    Eigen::RowVectorXd intercept_ = Eigen::RowVectorXd::Zero(y_.cols());
    Matrix outputs_;                 ///< H·w with the intercept. A step turns it into the loss's derivatives.
    Matrix of_sample_ = intercept_;  ///< The same for one sample.
    // The gradients in `step_by_rule`.
    Matrix of_state_;
    Matrix of_fitted_;
    Eigen::RowVectorXd of_intercept_;
};

}  // namespace descent
