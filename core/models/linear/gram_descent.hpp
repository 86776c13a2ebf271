// Gradient descent on a linear model from zero, carried out on the n dual coefficients.
#pragma once

#include "core/data/run_data.hpp"
#include "core/models/descent.hpp"
#include "core/numerics/least_squares.hpp"

namespace descent {

/// Descends ½‖H·w − y‖² + ½·penalty·‖w‖². The iterates stay in H's row space (paper A's Lemma 6), so with w = Hᵀα
/// a step needs only H·Hᵀ. SGD takes one sample a step, drawn with replacement, and with it one nth of the penalty,
/// which shrinks all weights.
class GramDescent {
public:
    GramDescent(const Matrix& lower_gram, Vector y, double penalty, bool stochastic, const StepSize& step_size,
                const RunData& data);

    /// Goes on from where it stopped.
    LinearSolution advance_to(int steps);
    [[nodiscard]] double step_size() const { return step_size_; }

private:
    [[nodiscard]] double penalty_of_one() const { return penalty_ / static_cast<double>(y_.size()); }

    Matrix gram_;
    Vector y_;
    double penalty_;
    bool stochastic_;
    double step_size_;
    const RunData& data_;
    Vector dual_;
    Vector fitted_;
    Descent descent_;
};

}  // namespace descent
