// One reduction of a symmetric matrix that serves every penalty.
#pragma once

#include <stop_token>
#include <vector>

#include "core/math/linear_algebra/factorisations.hpp"

namespace descent {

/// G = Q·B·Qᵀ, where B is a narrow band. Unlike the way to a tridiagonal form, this one is all matrix products.
class BandForm {
public:
    BandForm(const Lower& matrix, const std::stop_token& stop);

    /// Of B + penalty·I. False unless that is positive definite.
    bool factor(double penalty);
    /// With the band's factor alone.
    [[nodiscard]] Vector solve_band(Vector right) const;
    [[nodiscard]] Vector solve(const Vector& right);
    [[nodiscard]] double band_one_norm() const;

private:
    /// I − normals·mixing·normalsᵀ, on the last rows.
    struct Reflections {
        Matrix normals;
        Matrix mixing;
    };

    std::vector<Reflections> panels_;
    Matrix band_;  ///< Column k holds that of B from the diagonal down.
    Matrix factor_;
    Vector right_;            ///< The last one.
    Vector reflected_right_;  ///< Qᵀ times that.
};

}  // namespace descent
