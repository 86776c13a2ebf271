// Dense factorisations from LAPACK. Eigen 3.4's own BDCSVD is silently wrong on some 0/1 matrices.
#pragma once

#include "core/math/matrix.hpp"

namespace descent {

/// A symmetric matrix of which only the lower triangle is read.
using Lower = Eigen::Ref<const Matrix>;

/// Returns matrix·vector. Use it in place of Eigen's product with a selfadjointView, which can crash in OpenBLAS.
Vector symmetric_times(const Lower& matrix, const Vector& vector);

/// A = Q·R for a matrix with no more columns than rows. Q is stored as Householder reflections.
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

/// The thin singular value decomposition A = left·diag(values)·rightᵀ, with the largest value first.
struct Svd {
    Matrix left;
    Vector values;
    Matrix right_transposed;
};
Svd svd(Matrix matrix);

/// The eigenvalues in rising order and, if they were asked for, the eigenvectors as columns.
struct SymmetricEigen {
    Vector values;
    Matrix vectors;
};
/// Reads only the lower triangle.
SymmetricEigen symmetric_eigen(Matrix lower, bool with_vectors);

/// Replaces a symmetric matrix, of which it reads the lower triangle, by its inverse. Returns false if it is not
/// positive definite.
bool invert_definite(Matrix& matrix);

/// Estimates the ratio of the least to the largest singular value. It is a lower bound, apart from the error of
/// LAPACK's estimator.
double triangular_rcond(const Matrix& upper);
Vector triangular_solve(const Matrix& upper, bool transposed, const Vector& right);

}  // namespace descent
