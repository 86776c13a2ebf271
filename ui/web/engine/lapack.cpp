// The routines of LAPACK and BLAS that the core calls, written with Eigen. Each supports only the options that the core
// passes.
#include <cblas.h>
#include <lapacke.h>

#include <Eigen/Dense>
#include <array>
#include <vector>

namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;
using Stored = Eigen::Map<MatrixXd, 0, Eigen::OuterStride<>>;
using ConstStored = Eigen::Map<const MatrixXd, 0, Eigen::OuterStride<>>;

Stored stored(double* data, int rows, int columns, int stride) {
    return {data, rows, columns, Eigen::OuterStride<>(stride)};
}

ConstStored stored(const double* data, int rows, int columns, int stride) {
    return {data, rows, columns, Eigen::OuterStride<>(stride)};
}

template <typename Svd>
int store_svd(const Svd& svd, double* values, Stored u, Stored vt) {
    if (svd.info() != Eigen::Success || !svd.singularValues().allFinite()) return 1;
    VectorXd::Map(values, u.cols()) = svd.singularValues();
    u = svd.matrixU();
    vt = svd.matrixV().transpose();
    return 0;
}

}  // namespace

extern "C" {
void openblas_set_num_threads(int /*count*/) {}
int openblas_get_parallel() {
    return 0;
}
void LAPACKE_set_nancheck(int /*flag*/) {}
}

double cblas_dasum(int n, const double* x, int /*step*/) {
    return VectorXd::Map(x, n).lpNorm<1>();
}

void cblas_daxpy(int n, double factor, const double* x, int /*x_step*/, double* y, int /*y_step*/) {
    Eigen::VectorXd::Map(y, n) += factor * Eigen::VectorXd::Map(x, n);
}

void cblas_dtrsv(CBLAS_ORDER /*order*/, CBLAS_UPLO /*part*/, CBLAS_TRANSPOSE transpose, CBLAS_DIAG /*diagonal*/, int n,
                 const double* a, int stride, double* x, int /*step*/) {
    const ConstStored lower = stored(a, n, n, stride);
    auto right = VectorXd::Map(x, n);
    if (transpose == CblasTrans) return lower.transpose().triangularView<Eigen::Upper>().solveInPlace(right);
    lower.triangularView<Eigen::Lower>().solveInPlace(right);
}

int LAPACKE_dgeqrf(int /*layout*/, int m, int n, double* a, int stride, double* scales) {
    Stored matrix = stored(a, m, n, stride);
    const Eigen::HouseholderQR<Eigen::Ref<MatrixXd>> in_place(matrix);
    VectorXd::Map(scales, std::min(m, n)) = in_place.hCoeffs();
    return 0;
}

// The reflections together are I − V·T·Vᵀ. Each one adds a column to the triangle T.
int LAPACKE_dgeqrt_work(int layout, int m, int n, int block, double* a, int stride, double* t, int t_stride,
                        double* /*work*/) {
    VectorXd scales(block);
    LAPACKE_dgeqrf(layout, m, n, a, stride, scales.data());
    const MatrixXd normals = stored(a, m, block, stride).triangularView<Eigen::UnitLower>();
    const MatrixXd overlaps = normals.transpose() * normals;
    Stored mixing = stored(t, block, block, t_stride);
    for (int k = 0; k < block; ++k) {
        mixing.col(k).head(k) = VectorXd(-scales[k] * (mixing.topLeftCorner(k, k) * overlaps.col(k).head(k)));
        mixing(k, k) = scales[k];
    }
    return 0;
}

int LAPACKE_dormqr_work(int /*layout*/, char /*side*/, char transpose, int m, int /*n*/, int k, const double* a,
                        int stride, const double* scales, double* c, int /*c_stride*/, double* /*work*/,
                        int /*work_size*/) {
    auto vector = VectorXd::Map(c, m);
    for (int turn = 0; turn < k; ++turn) {
        const int j = transpose == 'T' ? turn : k - 1 - turn;
        const auto normal = VectorXd::Map(a + std::ptrdiff_t{j} * stride + j + 1, m - j - 1);
        const double along = scales[j] * (vector[j] + normal.dot(vector.tail(normal.size())));
        vector[j] -= along;
        vector.tail(normal.size()) -= along * normal;
    }
    return 0;
}

int LAPACKE_dgesdd(int /*layout*/, char /*job*/, int m, int n, double* a, int stride, double* values, double* u,
                   int u_stride, double* vt, int vt_stride) {
    const int k = std::min(m, n);
    return store_svd(
        Eigen::BDCSVD<MatrixXd, Eigen::ComputeThinU | Eigen::ComputeThinV>(MatrixXd(stored(a, m, n, stride))), values,
        stored(u, m, k, u_stride), stored(vt, k, n, vt_stride));
}

int LAPACKE_dgesvd(int /*layout*/, char /*job_u*/, char /*job_vt*/, int m, int n, double* a, int stride, double* values,
                   double* u, int u_stride, double* vt, int vt_stride, double* /*unconverged*/) {
    const int k = std::min(m, n);
    return store_svd(
        Eigen::JacobiSVD<MatrixXd, Eigen::ComputeThinU | Eigen::ComputeThinV>(MatrixXd(stored(a, m, n, stride))),
        values, stored(u, m, k, u_stride), stored(vt, k, n, vt_stride));
}

int LAPACKE_dsyevd_work(int /*layout*/, char job, char /*part*/, int n, double* a, int stride, double* values,
                        double* work, int work_size, int* indices, int /*index_count*/) {
    if (work_size == -1) *work = *indices = 1;
    if (work_size == -1 || n == 0) return 0;
    const Eigen::SelfAdjointEigenSolver<MatrixXd> solver(
        MatrixXd(stored(a, n, n, stride)), job == 'V' ? Eigen::ComputeEigenvectors : Eigen::EigenvaluesOnly);
    if (solver.info() != Eigen::Success) return 1;
    VectorXd::Map(values, n) = solver.eigenvalues();
    if (job == 'V') stored(a, n, n, stride) = solver.eigenvectors();
    return 0;
}

int LAPACKE_dpotrf(int /*layout*/, char /*part*/, int n, double* a, int stride) {
    Stored matrix = stored(a, n, n, stride);
    return Eigen::LLT<Eigen::Ref<MatrixXd>>(matrix).info() == Eigen::Success && matrix.diagonal().allFinite() ? 0 : 1;
}

int LAPACKE_dpotri(int /*layout*/, char /*part*/, int n, double* a, int stride) {
    Stored matrix = stored(a, n, n, stride);
    const MatrixXd inverse = matrix.triangularView<Eigen::Lower>().solve(MatrixXd::Identity(n, n));
    matrix = inverse.transpose() * inverse;
    return 0;
}

int LAPACKE_dpbtrs_work(int /*layout*/, char /*part*/, int n, int bandwidth, int /*count*/, const double* band,
                        int stride, double* b, int /*b_stride*/) {
    const ConstStored factor = stored(band, bandwidth + 1, n, stride);
    auto x = VectorXd::Map(b, n);
    const auto below = [&](int k) { return std::min(bandwidth, n - 1 - k); };
    for (int k = 0; k < n; ++k) {
        x[k] /= factor(0, k);
        x.segment(k + 1, below(k)) -= x[k] * factor.col(k).segment(1, below(k));
    }
    for (int k = n - 1; k >= 0; --k)
        x[k] = (x[k] - factor.col(k).segment(1, below(k)).dot(x.segment(k + 1, below(k)))) / factor(0, k);
    return 0;
}

// Hager's estimate of ‖B‖₁, with Higham's last trial vector. The caller multiplies x by B if `request` is 1, and by Bᵀ
// if it is 2, until it is 0. `state` holds the stage, the column on trial, and the count of such trials.
int LAPACKE_dlacn2_work(int n, double* /*work*/, double* x, int* signs, double* estimate, int* request, int* state) {
    enum Stage { mean_sent, signs_sent, column_sent, last_sent };
    auto vector = VectorXd::Map(x, n);
    const auto ask = [&](Stage stage) {
        state[0] = stage;
        *request = stage == signs_sent ? 2 : 1;
        return 0;
    };
    const auto ask_last = [&] {
        for (int k = 0; k < n; ++k) vector[k] = (k % 2 == 0 ? 1 : -1) * (1 + k / (n - 1.0));
        return ask(last_sent);
    };
    if (*request == 0) {
        vector.setConstant(1.0 / n);
        state[2] = 0;
        return ask(mean_sent);
    }
    if (state[0] == signs_sent) {
        const int before = state[1];
        const double largest = vector.cwiseAbs().maxCoeff(&state[1]);
        if (state[2] > 0 && (vector[before] == largest || state[2] == 4)) return ask_last();
        ++state[2];
        vector = VectorXd::Unit(n, state[1]);
        return ask(column_sent);
    }
    const double length = vector.lpNorm<1>();
    if (state[0] == last_sent || n == 1) {
        *estimate = n == 1 ? length : std::max(*estimate, 2 * length / (3 * n));
        return *request = 0;
    }
    auto last_signs = Eigen::VectorXi::Map(signs, n);
    const Eigen::VectorXi new_signs = 2 * (vector.array() > 0).cast<int>() - 1;
    const bool stuck = state[0] == column_sent && (new_signs == last_signs || length <= *estimate);
    *estimate = length;
    if (stuck) return ask_last();
    last_signs = new_signs;
    vector = new_signs.cast<double>();
    return ask(signs_sent);
}

int LAPACKE_dtrcon(int /*layout*/, char norm, char /*part*/, char /*diagonal*/, int n, const double* a, int stride,
                   double* rcond) {
    const MatrixXd upper = stored(a, n, n, stride).triangularView<Eigen::Upper>();
    VectorXd x(n);
    std::vector<int> signs(n);
    std::array<int, 3> state{};
    double inverse_norm = 0;
    for (int request = 0;
         LAPACKE_dlacn2_work(n, nullptr, x.data(), signs.data(), &inverse_norm, &request, state.data()) == 0 &&
         request != 0;) {
        if ((request == 1) == (norm == '1')) {
            upper.triangularView<Eigen::Upper>().solveInPlace(x);
        } else {
            upper.transpose().triangularView<Eigen::Lower>().solveInPlace(x);
        }
        if (!x.allFinite()) {
            *rcond = 0;
            return 0;
        }
    }
    const double own_norm =
        norm == '1' ? upper.cwiseAbs().colwise().sum().maxCoeff() : upper.cwiseAbs().rowwise().sum().maxCoeff();
    *rcond = 1 / (own_norm * inverse_norm);
    return 0;
}
