#include "core/numerics/kernel_system.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/errors.hpp"

namespace descent {
namespace {

// In units of the rounding: an eigenvalue or a penalty that leaves a fit three digits, and a gap that is no accident.
constexpr double resolved = 100;
constexpr double clear_gap = 1e4;

}  // namespace

KernelSystem::KernelSystem(Matrix lower_gram, Index least_rank)
    : gram_(std::move(lower_gram)), least_rank_(least_rank) {
    if (!(gram_.diagonal().array() < 1e150).all())
        throw SolveError("the kernel's values overflow on these inputs: lower the depth, or use the sphere");
}

double KernelSystem::rounding(const Vector& values) const {
    const double entries = std::sqrt(static_cast<double>(gram_.rows())) * gram_.diagonal().maxCoeff();
    return 8 * std::numeric_limits<double>::epsilon() * (values.maxCoeff() + entries);
}

const Vector& KernelSystem::eigenvalues() {
    if (eigenvalues_.size() == 0) {
        const Vector values = symmetric_eigen(gram_, false).values;
        eigenvalues_ = (values.array() > rounding(values)).select(values, 0);
    }
    return eigenvalues_;
}

const GramModes& KernelSystem::modes() {
    if (modes_) return *modes_;
    const SymmetricEigen parts = symmetric_eigen(gram_, true);
    const double noise = rounding(parts.values);
    const Index kept = (parts.values.array() > noise).count();
    const double weakest = kept > 0 ? parts.values.tail(kept)[0] : INFINITY;
    const bool sound = kept >= least_rank_ && weakest >= (kept == gram_.rows() ? resolved : clear_gap) * noise;
    return modes_.emplace(
        GramModes{parts.vectors.rightCols(kept), parts.values.tail(kept), sound ? 0 : resolved * noise});
}

LinearSolution KernelSystem::solve(const Vector& y, double penalty, double /*cutoff*/) {
    if (factored_penalty_ != penalty) {
        Matrix shifted = gram_;
        shifted.diagonal().array() += penalty;
        cholesky_ = Cholesky::of(std::move(shifted), 1e-12);
        factored_penalty_ = penalty;
    }
    LinearSolution out;
    if (cholesky_) {
        out.dual = cholesky_->solve(y);
        out.fitted = symmetric_times(gram_, out.dual);
        const double square = out.dual.dot(out.fitted);
        // Under a small penalty the dual is huge along the null space, and αᵀ·K·α drowns in rounding.
        if (square >= 1e-11 * gram_.diagonal().maxCoeff() * out.dual.squaredNorm()) {
            out.norm = std::sqrt(square);
            if (penalty == 0) out.rank = y.size();
            return out;
        }
    }
    const GramModes& parts = modes();
    if (penalty < parts.least_penalty) {
        throw SolveError(fmt::format("the kernel matrix is singular to rounding: it needs a ridge of at least {:.0e}",
                                     2 * parts.least_penalty / static_cast<double>(y.size())));
    }
    out = parts.solution((parts.vectors.transpose() * y).array() / (parts.values.array() + penalty));
    if (penalty == 0) out.rank = parts.values.size();
    return out;
}

}  // namespace descent
