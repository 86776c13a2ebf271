// Least squares on features of which only the Gram matrix is known.
#pragma once

#include "core/numerics/factorisations.hpp"
#include "core/numerics/linear_system.hpp"

namespace descent {

/// Eigenvalues below some 1e-15 of the largest are rounding. Where a wide gap parts those from the rest, and the rest
/// are as many as the rank is known to be, they are true zeros, and the fit is that of least norm. Otherwise a fit
/// needs a penalty.
class KernelSystem : public LinearSystem {
public:
    /// Throws SolveError unless it is finite.
    explicit KernelSystem(Matrix lower_gram, Index least_rank = 0);

    /// It has no use for the cutoff.
    LinearSolution solve(const Vector& y, double penalty, double cutoff) override;
    Vector singular_values() override { return eigenvalues().reverse().cwiseSqrt(); }
    double least_eigenvalue() override { return eigenvalues()[0]; }
    const Matrix& gram() override { return gram_; }
    const GramModes& modes() override;

private:
    /// Rising, with zeros in place of rounding.
    const Vector& eigenvalues();
    [[nodiscard]] double rounding(const Vector& values) const;

    Matrix gram_;
    Index least_rank_;
    std::optional<double> factored_penalty_;
    std::optional<Cholesky> cholesky_;
    Vector eigenvalues_;
    std::optional<GramModes> modes_;
};

}  // namespace descent
