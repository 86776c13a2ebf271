#include "core/numerics/factorisations.hpp"

#include <complex>
#define LAPACK_COMPLEX_CPP
#define HAVE_LAPACK_CONFIG_H
#include <cblas.h>
#include <fmt/format.h>
#include <lapacke.h>

#include <limits>
#include "core/errors.hpp"
#include "core/numerics/random.hpp"

namespace descent {
namespace {

constexpr int layout = LAPACK_COL_MAJOR;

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

double symmetric_one_norm(const Matrix& lower) {
    const Index n = lower.rows();
    Vector sums = Vector::Zero(n);
    for (Index k = 0; k < n; ++k) {
        sums[k] += lower.col(k).tail(n - k).cwiseAbs().sum();
        sums.tail(n - k - 1) += lower.col(k).tail(n - k - 1).cwiseAbs();
    }
    return sums.maxCoeff();
}

}  // namespace

// The estimate is that of dpocon, driven by plain triangular solves: its guarded ones cost as much as the factor.
std::optional<Cholesky> Cholesky::of(Matrix lower, double least_rcond) {
    const lapack_int n = rows(lower);
    const double norm = symmetric_one_norm(lower);
    if (!(norm > 0) || LAPACKE_dpotrf_work(layout, 'L', n, lower.data(), n) != 0) return std::nullopt;
    Cholesky result(std::move(lower));
    // One solve with a Gaussian vector underestimates ‖A⁻¹‖₂ by a factor of 1e4 in one case of 1e4. Where even that
    // leaves room, the ten solves of the full estimate are not needed.
    if (1e4 * norm * result.solve(RandomStream(0, 0, Purpose::integration).normals(n)).norm() * least_rcond <= 1)
        return result;
    Vector work(n);
    Vector probe(n);
    std::vector<lapack_int> signs(n);
    std::array<lapack_int, 3> state{};
    double inverse_norm = 0;
    for (lapack_int request = 0;;) {
        LAPACKE_dlacn2_work(n, work.data(), probe.data(), signs.data(), &inverse_norm, &request, state.data());
        if (request == 0) break;
        probe = result.solve(std::move(probe));
    }
    if (!(norm * inverse_norm * least_rcond <= 1)) return std::nullopt;
    return result;
}

Vector Cholesky::solve(Vector right) const {
    for (const auto side : {CblasNoTrans, CblasTrans}) {
        cblas_dtrsv(CblasColMajor, CblasLower, side, CblasNonUnit, rows(factor_), factor_.data(), rows(factor_),
                    right.data(), 1);
    }
    return right;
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

// Both divide-and-conquer routines need a workspace of a few times side², whose length LAPACK holds in an integer.
void require_lapack_workspace(Index side, int squares) {
    const auto length = static_cast<double>(side) * (squares * static_cast<double>(side) + 7);
    if (length <= std::numeric_limits<lapack_int>::max()) return;
    throw SolveError(
        fmt::format("a matrix of {0} × {0} is too large for LAPACK's 32-bit sizes: lower n or p, or add ridge", side));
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
    // Divide and conquer fails to converge on rare matrices; QR iteration is slower and surer.
    Vector unconverged(k);
    require(LAPACKE_dgesvd(layout, 'S', 'S', m, n, matrix.data(), m, out.values.data(), out.left.data(), m,
                           out.right_transposed.data(), k, unconverged.data()),
            "singular value decomposition");
    return out;
}

SymmetricEigen symmetric_eigen(Matrix lower, bool with_vectors) {
    if (with_vectors) require_lapack_workspace(lower.rows(), 2);
    Vector values(lower.rows());
    require(
        LAPACKE_dsyevd(layout, with_vectors ? 'V' : 'N', 'L', rows(lower), lower.data(), rows(lower), values.data()),
        "eigenvalue decomposition");
    return {std::move(values), with_vectors ? std::move(lower) : Matrix{}};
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

Vector triangular_solve(const Matrix& upper, bool transposed, Vector right) {
    if (transposed) {
        upper.transpose().triangularView<Eigen::Lower>().solveInPlace(right);
    } else {
        upper.triangularView<Eigen::Upper>().solveInPlace(right);
    }
    return right;
}

void add_outer_product(Matrix& lower, const Matrix& block) {
    if (block.cols() > 0) lower.selfadjointView<Eigen::Lower>().rankUpdate(block);
}

Vector symmetric_times(const Matrix& lower, const Vector& vector) {
    return lower.selfadjointView<Eigen::Lower>() * vector;
}

}  // namespace descent
