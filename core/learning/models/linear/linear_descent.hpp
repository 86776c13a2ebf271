// Gradient descent and SGD on a linear model, starting from zero.
#pragma once

#include "core/learning/minimisers/training.hpp"
#include "core/math/least_squares/linear_system.hpp"

namespace descent {

/// Descends on the sum of the losses of H·w plus penalty·‖w‖², times the loss's descent factor. A step of SGD takes one
/// sample, drawn with replacement, and one nth of the penalty. The weights stay in H's row space (Ju et al., Lemma 6),
/// so unless H has more rows than columns, the n dual coefficients are trained in their place, which needs only H·Hᵀ.
///
/// For gradient descent on the squared loss, ExactDescent gives the same in closed form.
class LinearDescent : public Training {
public:
    /// A column for each sample: its features or, if `dual`, its inner products with all samples.
    struct Samples {
        explicit Samples(LinearSystem& system);

        Matrix columns;
        bool dual;
        double longest;  ///< The largest square length of a sample's features.
    };

    LinearDescent(const Samples& samples, Vector y, double penalty, double step_size, const Loss& loss, bool stochastic,
                  const RunData& data);

    [[nodiscard]] LinearSolution solution() const;

private:
    double evaluate(const Batch* batch) override;
    int step(int until) override;
    void step_on(Index sample);
    [[nodiscard]] double square_norm() const { return samples_.dual ? state_.dot(fitted_) : state_.squaredNorm(); }

    const Samples& samples_;
    Vector y_;
    double penalty_;
    double step_size_;
    const Loss& loss_;
    bool stochastic_;
    RandomStream order_;
    Vector state_ = Vector::Zero(samples_.columns.rows());  ///< The dual coefficients, or the weights.
    Vector fitted_ = Vector::Zero(y_.size());               ///< H·w.
};

}  // namespace descent
