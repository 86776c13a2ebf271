#include "core/numerics/gram_solver.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "core/errors.hpp"
#include "core/numerics/lapack.hpp"
#include "core/numerics/products.hpp"
#include "core/numerics/random.hpp"

// One panel of LAPACK's reduction, which its C interface leaves out.
extern "C" void dlatrd_(const char* triangle, const lapack_int* side, const lapack_int* columns,
                        double* matrix,  // NOLINT
                        const lapack_int* step, double* beside, double* scales, double* update,
                        const lapack_int* update_step, std::size_t triangle_length);

namespace descent {
namespace {

double symmetric_one_norm(const Lower& lower) {
    const Index n = lower.rows();
    Vector sums = Vector::Zero(n);
    for (Index k = 0; k < n; ++k) {
        sums[k] += cblas_dasum(static_cast<lapack_int>(n - k), lower.col(k).data() + k, 1);
        sums.tail(n - k - 1) += lower.col(k).tail(n - k - 1).cwiseAbs();
    }
    return sums.maxCoeff();
}

}  // namespace

void Cholesky::reserve(Index side) {
    make_room(factor_, side, side);
}

bool Cholesky::factor(const Lower& matrix, double penalty, const std::stop_token& stop) {
    const Index old = penalty == penalty_ ? side_ : 0;
    if (old > 0 && !definite_) return false;
    side_ = matrix.rows();
    penalty_ = penalty;
    reserve(side_);
    for (Index k = 0; k < side_; ++k) {
        if (k % 256 == 0) throw_if_stopped(stop);
        const Index first = std::max(k, old);
        factor_.col(k).segment(first, side_ - first) = matrix.col(k).tail(side_ - first);
        if (k >= old) factor_(k, k) += penalty;
    }
    definite_ = eliminate(0, static_cast<Index>(std::bit_ceil(static_cast<std::size_t>(side_))), old, stop);
    return definite_;
}

// The columns are halved at powers of two, so that the order of an entry's sum depends on its place alone.
bool Cholesky::eliminate(Index first, Index count, Index new_rows, const std::stop_token& stop) {
    if (count == 1) {
        double& pivot = factor_(first, first);
        if (first >= new_rows) pivot = std::sqrt(pivot);
        const Index row = std::max(first + 1, new_rows);
        factor_.col(first).segment(row, side_ - row) *= 1 / pivot;
        return pivot > 0;
    }
    const Index half = count / 2;
    const Index middle = first + half;
    if (!eliminate(first, half, new_rows, stop)) return false;
    if (middle >= side_) return true;
    const Index row = std::max(middle, new_rows);
    const Index columns = std::min(half, side_ - middle);
    add_product(factor_.block(row, middle, side_ - row, columns), factor_.block(row, first, side_ - row, half),
                factor_.block(middle, first, columns, half).transpose(),
                {.sign = -1, .diagonal = row - middle, .stop = half >= 32 ? stop : std::stop_token{}});
    return eliminate(middle, half, new_rows, stop);
}

// The estimate is that of dpocon, driven by plain triangular solves: its guarded ones cost as much as the factor.
bool Cholesky::conditioned(const Lower& matrix, double least_rcond) const {
    // One solve with a Gaussian vector underestimates ‖A⁻¹‖₂ by a factor of 1e4 in one case of 1e4. Where even that
    // leaves room, the ten solves of the full estimate are not needed.
    const double sampled = 1e4 * solve(RandomStream(0, 0, Purpose::integration).normals(side_)).norm() * least_rcond;
    if (sampled * (static_cast<double>(side_) * matrix.diagonal().maxCoeff() + penalty_) <= 1) return true;
    const double norm = symmetric_one_norm(matrix) + penalty_;
    if (sampled * norm <= 1) return true;
    Vector work(side_);
    Vector probe(side_);
    std::vector<lapack_int> signs(side_);
    std::array<lapack_int, 3> state{};
    double inverse_norm = 0;
    for (lapack_int request = 0;;) {
        LAPACKE_dlacn2_work(static_cast<lapack_int>(side_), work.data(), probe.data(), signs.data(), &inverse_norm,
                            &request, state.data());
        if (request == 0) break;
        probe = solve(std::move(probe));
    }
    return norm * inverse_norm * least_rcond <= 1;
}

Vector Cholesky::solve(Vector right) const {
    for (const auto side : {CblasNoTrans, CblasTrans}) {
        cblas_dtrsv(CblasColMajor, CblasLower, side, CblasNonUnit, static_cast<lapack_int>(side_), factor_.data(),
                    static_cast<lapack_int>(factor_.rows()), right.data(), 1);
    }
    return right;
}

// This is dsytrd's loop over panels, with a chance to stop after each.
Tridiagonal::Tridiagonal(const Lower& matrix, const std::stop_token& stop)
    : reflections_(matrix), scales_(matrix.rows()), beside_(matrix.rows()) {
    constexpr lapack_int panel = 24;
    const auto n = static_cast<lapack_int>(matrix.rows());
    Matrix update(n, panel);
    for (lapack_int first = 0; first < n; first += panel) {
        throw_if_stopped(stop);
        const lapack_int side = n - first;
        const lapack_int columns = std::min(panel, side);
        dlatrd_("L", &side, &columns, &reflections_(first, first), &n, &beside_[first], &scales_[first], update.data(),
                &n, 1);
        if (side == columns) break;
        cblas_dsyr2k(CblasColMajor, CblasLower, CblasNoTrans, side - panel, panel, -1,
                     &reflections_(first + panel, first), n, &update(panel, 0), n, 1,
                     &reflections_(first + panel, first + panel), n);
    }
    diagonal_ = reflections_.diagonal();
    least_ = eigenvalue(1);
    largest_ = eigenvalue(n);
}

double Tridiagonal::eigenvalue(Index number) const {
    const auto n = static_cast<lapack_int>(diagonal_.size());
    const auto place = static_cast<lapack_int>(number);
    Vector values(n);
    std::vector<lapack_int> blocks(n);
    std::vector<lapack_int> splits(n);
    lapack_int found = 0;
    lapack_int parts = 0;
    const lapack_int info = LAPACKE_dstebz('I', 'E', n, 0, 0, place, place, 0, diagonal_.data(), beside_.data(), &found,
                                           &parts, values.data(), blocks.data(), splits.data());
    return info == 0 && found > 0 ? values[0] : NAN;
}

void Tridiagonal::reflect(Index k, Vector& vector) const {
    const auto length = static_cast<lapack_int>(vector.size() - k - 1);
    const double* normal = &reflections_(k + 1, k);
    cblas_daxpy(length, -scales_[k] * cblas_ddot(length, normal, 1, &vector[k + 1], 1), normal, 1, &vector[k + 1], 1);
}

Vector Tridiagonal::solve(const Vector& labels, double penalty) {
    const auto n = static_cast<lapack_int>(labels.size());
    if (labels_.size() != n || labels_ != labels) {
        turned_ = labels_ = labels;
        for (Index k = 0; k + 1 < n; ++k) reflect(k, turned_);
    }
    Vector right = turned_;
    Vector diagonal = diagonal_.array() + penalty;
    Vector beside = beside_;
    if (LAPACKE_dptsv_work(LAPACK_COL_MAJOR, n, 1, diagonal.data(), beside.data(), right.data(), n) != 0)
        throw SolveError("the tridiagonal system is not positive definite");
    for (Index k = n - 2; k >= 0; --k) reflect(k, right);
    return right;
}

bool GramSolver::prepare(const Lower& matrix, double penalty, double least_rcond) {
    if (matrix.rows() == side_ && penalty == penalty_ && least_rcond == least_rcond_) return vouched_;
    if (matrix.rows() != side_) tridiagonal_.reset();
    side_ = matrix.rows();
    penalty_ = penalty;
    least_rcond_ = least_rcond;
    // The reduction costs as much as some eight factors, and its rounding is a little coarser.
    if (!tridiagonal_ && context_.penalties > 8 && side_ >= 64) tridiagonal_.emplace(matrix, context_.stop);
    reduced_ = tridiagonal_ && tridiagonal_->rcond(penalty) > 10 * least_rcond;
    vouched_ =
        reduced_ || (cholesky_.factor(matrix, penalty, context_.stop) && cholesky_.conditioned(matrix, least_rcond));
    return vouched_;
}

Vector GramSolver::solve(const Vector& right) {
    return reduced_ && tridiagonal_ ? tridiagonal_->solve(right, penalty_) : cholesky_.solve(right);
}

}  // namespace descent
