// The dual problem of a support vector machine, solved by coordinate steps and by exact steps on the margin's samples.
#pragma once

#include "core/learning/minimisers/exact/classifier.hpp"

namespace descent {

/// Minimises ½·aᵀ·G·a − yᵀ·a, where G is the Gram matrix and each y_i·a_i lies between 0 and a bound. With an
/// intercept, the coefficients must also add up to 0.
///
/// Coordinate steps soon find which samples are on the margin, but settle their coefficients slowly. So they take turns
/// with a step that solves for those coefficients. That is far quicker than the method of multipliers, unless the Gram
/// matrix is nearly singular and the bound is large. With m samples on the margin, each of the 2 to 40 rounds costs
/// O(n² + m³).
class HingeDual {
public:
    /// The functions must be in the dual form, and the labels one column of ±1.
    explicit HingeDual(const ClassProblem& problem);

    /// Sets `fit`, but for its list of support vectors, to the minimiser: its margins are right to 1e-7. Returns false
    /// and leaves `fit` alone if that takes too long. It starts from its last answer, so the bound must not fall.
    bool solve(double bound, Classifier& fit);

private:
    /// How far the fit is from the minimum.
    struct Violation {
        double intercept;  ///< The best for the present coefficients.
        double largest;    ///< The most by which a sample's margin is on the wrong side of 1.
    };

    [[nodiscard]] Violation violation() const;
    /// How far sample i's coefficient can move in the direction of that sign.
    [[nodiscard]] double room(Index i, double sign) const;
    /// Adds to a coefficient, or as much as the bounds allow.
    void move(Index i, double change);
    void step_alone(Index i);
    /// Moves one coefficient in the direction of `sign`, and the other way the one that gains most.
    void step_in_pair(Index i, double sign);
    void take_coordinate_steps(Index count, double tolerance);
    void solve_on_margin();

    const LinearFunctions& functions_;
    const Matrix& gram_ = functions_.table;
    Vector labels_;
    Vector diagonal_;
    bool has_intercept_;
    double scale_;
    std::stop_token stop_;
    double bound_ = 0;
    Vector lowest_;
    Vector highest_;
    Vector coefficients_;
    Vector residuals_;  ///< y − G·a.
};

}  // namespace descent
