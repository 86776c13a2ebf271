// The linear system of one step of Newton's method for a classifier.
#pragma once

#include "core/learning/minimisers/exact/classifier.hpp"

namespace descent {

/// A change of a classifier, or a gradient, in the same form as its coefficients.
struct NewtonMove {
    Matrix coefficients;
    Eigen::RowVectorXd intercept;
};

/// The second derivatives of the objective.
struct Curvatures {
    /// A row s for each sample. With one output it is the loss's second derivative. With several, the matrix of second
    /// derivatives is diag(s) − s·sᵀ/Σs, as it is for the softmax with its probabilities as s.
    Matrix of_loss;
    double of_weights;
    double of_intercept;
};

/// Returns −Hessian⁻¹·gradient. Curvatures too small to matter are left out, so the result is right to about three
/// digits, and always points downhill. Throws LostInRounding.
NewtonMove newton_step(const ClassProblem& problem, const Curvatures& curvatures, const NewtonMove& gradient);

}  // namespace descent
