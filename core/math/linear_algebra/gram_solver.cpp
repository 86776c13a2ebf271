#include "core/math/linear_algebra/gram_solver.hpp"

#include <array>

#include "core/math/linear_algebra/lapack.hpp"
#include "core/math/random.hpp"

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

// The estimate is that of LAPACK's dpocon, but with plain triangular solves. The solves in dpocon guard against
// overflow, and cost as much as the factorisation.
bool GramSolver::is_well_conditioned(const Lower& matrix, double least_rcond) {
    const BandForm* band = uses_band_ && band_ ? &*band_ : nullptr;
    const auto inverse_times = [&](const Vector& right) {
        return band != nullptr ? band->solve_band(right) : cholesky_.solve(right);
    };
    // One solve with a Gaussian vector underestimates ‖A⁻¹‖₂ by a factor of 1e4 only in one case of 1e4. If the matrix
    // is good enough even with that factor, the ten solves of the full estimate are not needed.
    probe_solution_norm_ = inverse_times(probe_).norm();
    if (1e4 * estimated_condition() * least_rcond <= 1) return true;
    const double norm = (band != nullptr ? band->band_one_norm() : symmetric_one_norm(matrix)) + penalty_;
    if (1e4 * probe_solution_norm_ * norm * least_rcond <= 1) return true;
    Vector work(side_);
    Vector trial(side_);
    std::vector<lapack_int> signs(side_);
    std::array<lapack_int, 3> state{};
    double inverse_norm = 0;
    for (lapack_int request = 0;;) {
        LAPACKE_dlacn2_work(static_cast<lapack_int>(side_), work.data(), trial.data(), signs.data(), &inverse_norm,
                            &request, state.data());
        if (request == 0) break;
        trial = inverse_times(trial);
    }
    return norm * inverse_norm * least_rcond <= 1;
}

bool GramSolver::prepare(const Lower& matrix, double penalty, double least_rcond) {
    if (matrix.rows() == side_ && penalty == penalty_ && least_rcond == least_rcond_) return well_conditioned_;
    if (matrix.rows() != side_) {
        band_.reset();
        probe_ = RandomStream(0, 0, Purpose::integration).normals(matrix.rows());
        trace_ = matrix.trace();
    }
    side_ = matrix.rows();
    penalty_ = penalty;
    least_rcond_ = least_rcond;
    // The band reduction costs as much as about eight Cholesky factorisations, and has slightly larger rounding errors.
    // After it, each penalty costs O(n²).
    if (!band_ && context_.penalties > 8 && side_ >= 150) band_.emplace(matrix, context_.stop);
    uses_band_ = band_ && band_->factor(penalty);
    uses_band_ = uses_band_ && is_well_conditioned(matrix, 10 * least_rcond);
    well_conditioned_ =
        uses_band_ || (cholesky_.factor(matrix, penalty, context_.stop) && is_well_conditioned(matrix, least_rcond));
    return well_conditioned_;
}

Vector GramSolver::solve(const Vector& right) {
    return uses_band_ && band_ ? band_->solve(right) : cholesky_.solve(right);
}

// The system itself says that G·x = right − penalty·x, which saves a product. That form is used if penalty·x is well
// above the rounding error and does not cancel most of `right`.
Vector GramSolver::times_solution(const Lower& matrix, const Vector& solution, const Vector& right) const {
    if (uses_band_ && penalty_ > 1e-8 * trace_) {
        Vector rest = right - penalty_ * solution;
        if (rest.norm() > 1e-3 * right.norm()) return rest;
    }
    return symmetric_times(matrix, solution);
}

}  // namespace descent
