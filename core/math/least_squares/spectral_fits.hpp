// Fits for any penalty and any number of gradient steps, from a single eigendecomposition of the Gram matrix.
#pragma once

#include "core/math/least_squares/linear_system.hpp"

namespace descent {

/// Gradient descent from zero on ½‖H·w − y‖² + ½·penalty·‖w‖², in closed form: after t steps a mode of eigenvalue μ
/// has the share 1 − (1 − η·(μ + penalty))^t of its final value.
class ExactDescent {
public:
    ExactDescent(const GramModes& modes, const Vector& y, double penalty, double step_size);

    /// Returns twice the loss after this many steps. It is a convex function of the steps.
    [[nodiscard]] double loss(int steps) const;
    [[nodiscard]] LinearSolution after(int steps) const;

private:
    /// Returns, for each mode, the share of its final value that it has reached.
    [[nodiscard]] Vector shares(int steps) const;

    const GramModes& modes_;
    Vector labels_;  ///< The coefficients of y in the modes.
    double start_loss_;
    double penalty_;
    double step_size_;
};

/// Returns the mean square leave-one-out error for each penalty, which must be above 0. The fit that leaves a sample
/// out uses the same penalty. `modes` must come from GramModes::by_sample, and `y` has a column for each output. A mode
/// with an infinite eigenvalue is fitted without a penalty.
Vector leave_one_out_errors(const GramModes& modes, const Matrix& y, const Vector& penalties);
/// The same for one penalty, which may be 0.
double leave_one_out_error(const GramModes& modes, const Matrix& y, double penalty);

/// Returns the penalty with the least leave-one-out error, to a few percent, or 0 if no penalty helps.
double best_penalty(const GramModes& modes, const Matrix& y);

}  // namespace descent
