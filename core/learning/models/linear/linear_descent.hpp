// Stochastic gradient descent on a linear model, from zero.
#pragma once

#include <memory>

#include "core/learning/minimisers/training.hpp"
#include "core/math/least_squares/linear_system.hpp"
#include "core/tasks/run_data.hpp"

namespace descent {

/// Descends ½‖H·w − y‖² + ½·penalty·‖w‖². A step takes one sample, drawn with replacement, and with it one nth of the
/// penalty, which shrinks all weights. The iterates stay in H's row space (Ju et al., Lemma 6), so unless H is tall it
/// moves the n dual coefficients, and needs only H·Hᵀ.
class StochasticDescent {
public:
    /// A column for each sample: its features, or its inner products with all samples.
    struct Samples {
        explicit Samples(LinearSystem& system);
        Matrix columns;
        bool dual;
    };

    StochasticDescent(const Samples& samples, Vector y, double penalty, const StepSize& step_size, const RunData& data);

    /// Goes on from where it stopped.
    LinearSolution advance_to(int steps);
    [[nodiscard]] double step_size() const { return step_size_; }

private:
    [[nodiscard]] double penalty_of_one() const { return penalty_ / static_cast<double>(y_.size()); }
    [[nodiscard]] double square_norm() const { return samples_.dual ? state_.dot(fitted_) : state_.squaredNorm(); }
    void step(Index sample);

    const Samples& samples_;
    Vector y_;
    double penalty_;
    double step_size_;
    const RunData& data_;
    Vector state_;  ///< The dual coefficients, or the weights.
    Vector fitted_;
    Descent descent_;
};

}  // namespace descent
