// What one decomposition of a Gram matrix gives for every penalty and every number of steps.
#pragma once

#include "core/math/least_squares/linear_system.hpp"

namespace descent {

/// Gradient descent from zero on ½‖H·w − y‖² + ½·penalty·‖w‖², in closed form: after t steps a mode of eigenvalue μ
/// has the share 1 − (1 − η·(μ + penalty))^t of its final value.
class ExactDescent {
public:
    ExactDescent(const GramModes& modes, const Vector& y, double penalty, double step_size);

    /// Twice the loss. It is convex in the steps.
    [[nodiscard]] double loss(int steps) const;
    [[nodiscard]] LinearSolution after(int steps) const;

private:
    [[nodiscard]] Vector shares(int steps) const;

    const GramModes& modes_;
    Vector labels_;  ///< By mode.
    double start_loss_;
    double penalty_;
    double step_size_;
};

/// For each penalty above 0, the mean square error on a sample of the fit to all others, with that same penalty.
/// The modes are `by_sample`, and `y` has a column for each output.
Vector leave_one_out_errors(const GramModes& modes, const Matrix& y, const Vector& penalties);
/// The penalty that makes it least, to a few percent; 0 if none helps.
double best_penalty(const GramModes& modes, const Matrix& y);

}  // namespace descent
