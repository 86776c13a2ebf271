// Reduces a symmetric matrix to band form once, after which a solve with any penalty is cheap.
#pragma once

#include <stop_token>
#include <vector>

#include "core/math/linear_algebra/factorisations.hpp"

namespace descent {

/// G = Q·B·Qᵀ, where Q is orthogonal and B has a narrow band. Unlike the reduction to a tridiagonal form, this
/// reduction consists of matrix products, which are fast.
class BandForm {
public:
    BandForm(const Lower& matrix, const std::stop_token& stop);

    /// Factorises B + penalty·I. Returns false if that matrix is not positive definite.
    bool factor(double penalty);
    /// Solves (B + penalty·I)·x = right, with the penalty of the last `factor`.
    [[nodiscard]] Vector solve_band(Vector right) const;
    /// Solves (G + penalty·I)·x = right, with the penalty of the last `factor`.
    [[nodiscard]] Vector solve(const Vector& right);
    [[nodiscard]] double band_one_norm() const;

private:
    /// A block of Householder reflections, I − normals·mixing·normalsᵀ, which acts on a vector's last rows.
    struct Reflections {
        Matrix normals;
        Matrix mixing;
    };

    std::vector<Reflections> panels_;
    Matrix band_;  ///< Column k holds column k of B, from the diagonal down.
    Matrix factor_;
    Vector right_;            ///< The right-hand side of the last solve.
    Vector reflected_right_;  ///< Qᵀ·right_.
};

}  // namespace descent
