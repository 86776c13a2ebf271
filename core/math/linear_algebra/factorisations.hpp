// Dense factorisations from LAPACK. Eigen 3.4's own BDCSVD is silently wrong on some 0/1 matrices.
#pragma once

#include "core/math/matrix.hpp"

namespace descent {

/// Only the lower triangle is read.
using Lower = Eigen::Ref<const Matrix>;

/// A = Q·R for a matrix with no more columns than rows. Q is kept as reflections.
class Qr {
public:
    explicit Qr(Matrix tall);
    [[nodiscard]] Matrix r() const;
    [[nodiscard]] Vector q_times(const Vector& short_vector) const;
    [[nodiscard]] Vector q_transposed_times(Vector long_vector) const;

private:
    void reflect(char transpose, Vector& vector) const;
    Matrix packed_;
    Vector scales_;
};

/// Throws SolveError if `squares` matrices of this side would overflow the length of LAPACK's workspace.
void require_lapack_workspace(Index side, int squares);

/// A = left·diag(values)·rightᵀ, thin, with the values falling.
struct Svd {
    Matrix left;
    Vector values;
    Matrix right_transposed;
};
Svd svd(Matrix matrix);

/// Eigenvalues rising, with their vectors as columns if asked for. Reads the lower triangle.
struct SymmetricEigen {
    Vector values;
    Matrix vectors;
};
SymmetricEigen symmetric_eigen(Matrix lower, bool with_vectors);

/// A lower bound, up to the estimator's slack, on the ratio of least to largest singular value.
double triangular_rcond(const Matrix& upper);
Vector triangular_solve(const Matrix& upper, bool transposed, Vector right);

}  // namespace descent
