// Least squares on features of which only the Gram matrix is known.
#pragma once

#include <functional>

#include "core/math/least_squares/linear_system.hpp"
#include "core/math/linear_algebra/factorisations.hpp"
#include "core/math/linear_algebra/gram_solver.hpp"

namespace descent {

/// Eigenvalues below about 1e-15 of the largest are rounding errors. They are taken as exact zeros if a wide gap
/// separates them from the others, and the others are at least as many as the known lower bound on the rank. The fit is
/// then the one of least norm. Otherwise a fit needs a penalty.
class KernelSystem : public LinearSystem {
public:
    /// Throws SolveError if the matrix's entries overflow.
    explicit KernelSystem(Matrix lower_gram);
    /// Makes an empty system with memory for `room` samples. Call grow_to before solving.
    KernelSystem(Index room, SolveContext context);

    /// Enlarges the matrix to `side` samples. `fill` must set the rows from `first` on of its lower triangle.
    /// `least_rank` returns a lower bound on the exact rank, and is called only if the matrix is numerically singular.
    void grow_to(Index side, const std::function<void(Eigen::Ref<Matrix> lower, Index first)>& fill,
                 std::function<Index()> least_rank);

    /// Ignores the cutoff.
    LinearSolution solve(const Vector& y, double penalty, double cutoff) override;
    Vector singular_values() override { return eigenvalues().reverse().cwiseSqrt(); }
    double least_eigenvalue() override { return eigenvalues()[0]; }
    Eigen::Ref<const Matrix> gram() override { return storage_.topLeftCorner(side_, side_); }
    const GramModes& modes() override;

private:
    /// Returns the eigenvalues in rising order, with those that are only rounding errors set to zero.
    const Vector& eigenvalues();
    /// Returns the size of the rounding error in these eigenvalues.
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
