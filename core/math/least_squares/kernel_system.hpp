// Least squares on features of which only the Gram matrix is known.
#pragma once

#include <functional>

#include "core/math/least_squares/linear_system.hpp"
#include "core/math/linear_algebra/factorisations.hpp"
#include "core/math/linear_algebra/gram_solver.hpp"

namespace descent {

/// Eigenvalues below some 1e-15 of the largest are rounding. Where a wide gap parts those from the rest, and the rest
/// are as many as the rank is known to be, they are true zeros, and the fit is that of least norm. Otherwise a fit
/// needs a penalty.
class KernelSystem : public LinearSystem {
public:
    /// Throws SolveError unless it is finite.
    explicit KernelSystem(Matrix lower_gram);
    /// It is empty until it grows, and has room for that many samples.
    KernelSystem(Index room, SolveContext context);

    /// `fill` is given the matrix, of which it sets the lower triangle's rows from `first` on. `least_rank` is asked
    /// only if the matrix is singular to rounding.
    void grow_to(Index side, const std::function<void(Eigen::Ref<Matrix> lower, Index first)>& fill,
                 std::function<Index()> least_rank);

    /// It has no use for the cutoff.
    LinearSolution solve(const Vector& y, double penalty, double cutoff) override;
    Vector singular_values() override { return eigenvalues().reverse().cwiseSqrt(); }
    double least_eigenvalue() override { return eigenvalues()[0]; }
    Eigen::Ref<const Matrix> gram() override { return storage_.topLeftCorner(side_, side_); }
    const GramModes& modes() override;

private:
    /// Rising, with zeros in place of rounding.
    const Vector& eigenvalues();
    [[nodiscard]] double rounding(const Vector& values) const;
    void require_finite();

    Matrix storage_;
    Index side_ = 0;
    double largest_entry_ = 0;
    std::function<Index()> least_rank_;
    GramSolver solver_;
    Vector eigenvalues_;
    std::optional<GramModes> modes_;
};

}  // namespace descent
