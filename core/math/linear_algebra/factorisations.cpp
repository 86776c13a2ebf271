#include "core/math/linear_algebra/factorisations.hpp"

#include <fmt/format.h>

#include <limits>
#include <vector>

#include "core/base/errors.hpp"
#include "core/math/linear_algebra/lapack.hpp"

namespace descent {
namespace {

constexpr int layout = LAPACK_COL_MAJOR;
/// OpenBLAS's SSE2 kernel for dsymv reads a few entries past the end of its output, so that needs this much room after
/// it. The output of the calls within dsyevd lies at the end of the workspace.
constexpr Index symv_spare_entries = 8;

lapack_int rows(const Matrix& matrix) {
    return static_cast<lapack_int>(matrix.rows());
}

lapack_int columns(const Matrix& matrix) {
    return static_cast<lapack_int>(matrix.cols());
}

void require(lapack_int info, const char* what) {
    if (info == LAPACK_WORK_MEMORY_ERROR) throw std::bad_alloc{};
    if (info != 0) throw SolveError(fmt::format("the {} failed (LAPACK code {})", what, info));
}

}  // namespace

Vector symmetric_times(const Lower& matrix, const Vector& vector) {
    Vector out = Vector::Zero(vector.size() + symv_spare_entries);
    out.head(vector.size()).noalias() += matrix.selfadjointView<Eigen::Lower>() * vector;
    return out.head(vector.size());
}

Qr::Qr(Matrix tall) : packed_(std::move(tall)), scales_(packed_.cols()) {
    require(LAPACKE_dgeqrf(layout, rows(packed_), columns(packed_), packed_.data(), rows(packed_), scales_.data()),
            "QR factorisation");
}

Matrix Qr::r() const {
    return packed_.topRows(packed_.cols()).triangularView<Eigen::Upper>();
}

void Qr::reflect(char transpose, Vector& vector) const {
    double work = 0;  // The least workspace selects the unblocked routine, which is the quicker for one vector.
    require(LAPACKE_dormqr_work(layout, 'L', transpose, rows(packed_), 1, columns(packed_), packed_.data(),
                                rows(packed_), scales_.data(), vector.data(), rows(packed_), &work, 1),
            "QR product");
}

Vector Qr::q_times(const Vector& short_vector) const {
    Vector out = Vector::Zero(packed_.rows());
    out.head(short_vector.size()) = short_vector;
    reflect('N', out);
    return out;
}

Vector Qr::q_transposed_times(Vector long_vector) const {
    reflect('T', long_vector);
    return long_vector.head(packed_.cols());
}

// The divide-and-conquer routines dgesdd and dsyevd need a workspace of a few times side² entries, and LAPACK holds its
// length in a 32-bit integer. For an SVD, that limits the shorter side to about 26,700.
void require_lapack_workspace(Index side, int squares) {
    const auto length = static_cast<double>(side) * (squares * static_cast<double>(side) + 7);
    if (length <= std::numeric_limits<lapack_int>::max()) return;
    throw SolveError(fmt::format(
        "a matrix of {0} × {0} is too large for the linear algebra library (LAPACK): lower n or p, or add ridge",
        side));
}

Svd svd(Matrix matrix) {
    require_lapack_workspace(std::min(matrix.rows(), matrix.cols()), 3);
    const lapack_int m = rows(matrix);
    const lapack_int n = columns(matrix);
    const lapack_int k = std::min(m, n);
    Svd out{Matrix(m, k), Vector(k), Matrix(k, n)};
    Matrix copy = matrix;
    if (LAPACKE_dgesdd(layout, 'S', m, n, copy.data(), m, out.values.data(), out.left.data(), m,
                       out.right_transposed.data(), k) == 0) {
        return out;
    }
    // Divide and conquer fails to converge on rare matrices. QR iteration is slower but more reliable.
    Vector unconverged(k);
    require(LAPACKE_dgesvd(layout, 'S', 'S', m, n, matrix.data(), m, out.values.data(), out.left.data(), m,
                           out.right_transposed.data(), k, unconverged.data()),
            "singular value decomposition");
    return out;
}

SymmetricEigen symmetric_eigen(Matrix lower, bool with_vectors) {
    if (with_vectors) require_lapack_workspace(lower.rows(), 2);
    Vector values(lower.rows());
    const auto decompose = [&](double* work, lapack_int length, lapack_int* integer_work, lapack_int integer_length) {
        require(LAPACKE_dsyevd_work(layout, with_vectors ? 'V' : 'N', 'L', rows(lower), lower.data(), rows(lower),
                                    values.data(), work, length, integer_work, integer_length),
                "eigenvalue decomposition");
    };
    double length = 0;
    lapack_int integer_length = 0;
    decompose(&length, -1, &integer_length, -1);  // Only asks for the lengths of the workspaces.
    Vector work(static_cast<Index>(length) + symv_spare_entries);
    std::vector<lapack_int> integer_work(integer_length);
    decompose(work.data(), static_cast<lapack_int>(length), integer_work.data(), integer_length);
    return {std::move(values), with_vectors ? std::move(lower) : Matrix{}};
}

bool invert_definite(Matrix& matrix) {
    if (LAPACKE_dpotrf(layout, 'L', rows(matrix), matrix.data(), rows(matrix)) != 0) return false;
    require(LAPACKE_dpotri(layout, 'L', rows(matrix), matrix.data(), rows(matrix)), "inversion");
    matrix.triangularView<Eigen::StrictlyUpper>() = matrix.transpose();
    return true;
}

// ‖A‖₂² ≤ ‖A‖₁·‖A‖∞, for the matrix and for its inverse.
double triangular_rcond(const Matrix& upper) {
    double product = 1;
    for (const char norm : {'1', 'I'}) {
        double rcond = 0;
        require(LAPACKE_dtrcon(layout, norm, 'U', 'N', rows(upper), upper.data(), rows(upper), &rcond),
                "condition estimate");
        product *= rcond;
    }
    return std::sqrt(product);
}

Vector triangular_solve(const Matrix& upper, bool transposed, const Vector& right) {
    if (transposed) return upper.transpose().triangularView<Eigen::Lower>().solve(right);
    return upper.triangularView<Eigen::Upper>().solve(right);
}

}  // namespace descent
