// The lasso and the elastic net, solved exactly.
#pragma once

#include <stop_token>
#include <vector>

#include "core/math/matrix.hpp"

namespace descent {

/// Minimises ‖H·w − y‖² + 2·threshold·‖w‖₁ + penalty·‖w‖², for one penalty and any threshold above 0.
///
/// The solution is piecewise linear in the threshold. It is followed from w = 0 downwards, and bends wherever a weight
/// leaves or reaches 0 (a "knot"). The knots are kept, so a later fit with a higher threshold costs nothing, and a
/// fit's bits do not depend on the fits before it.
class LassoPath {
public:
    /// The features must outlive it.
    LassoPath(const Matrix& features, Vector y, double penalty, std::stop_token stop = {});

    /// From this threshold on, all weights are 0.
    [[nodiscard]] double highest_threshold() const { return knots_.front().threshold; }
    /// Throws SolveError if the result does not meet the conditions for a minimum.
    [[nodiscard]] Vector weights_at(double threshold);

    /// Bytes that a path may need, apart from the features.
    static double memory(double rows, double columns);

private:
    /// Where a straight piece of the path starts. Along it, the active weights change by `slopes` for each unit that
    /// the threshold falls.
    struct Knot {
        double threshold;
        std::vector<Index> active;
        Vector weights;
        Vector slopes;
    };

    /// Follows the present piece to its end, and starts the next one.
    void advance();
    /// Makes a column active. Returns false, and changes nothing, if the active columns already span it.
    bool activate(Index column);
    void deactivate(Index place);
    /// Solves (AᵀA + penalty·I)·x = right, for the active columns A.
    [[nodiscard]] Vector solve_active(Vector right) const;
    /// With a penalty, far more weights than samples can be active, and each would cost a knot. This goes on from the
    /// last knot by Newton's method on the n residuals.
    [[nodiscard]] Vector solve_dense(double threshold) const;
    void require_minimum(const Vector& weights, double threshold) const;

    const Matrix& features_;
    Vector y_;
    double penalty_;
    std::stop_token stop_;
    std::vector<Knot> knots_;
    /// At the last knot: Hᵀ·residual. Only the entries of inactive columns are used.
    Vector correlations_;
    double longest_square_;  ///< The largest squared length of a column.
    std::vector<Index> active_;
    std::vector<double> signs_;
    /// For each column: whether it is active, or was found to lie in the span of the active ones.
    std::vector<bool> cannot_join_;
    // The first columns of these two are in use: the active features, and the upper triangle R with
    // RᵀR = AᵀA + penalty·I.
    Matrix columns_;
    Matrix factor_;
};

}  // namespace descent
