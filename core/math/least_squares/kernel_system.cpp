#include "core/math/least_squares/kernel_system.hpp"

#include <fmt/format.h>

#include <cmath>
#include <limits>
#include <utility>

#include "core/base/errors.hpp"

namespace descent {
namespace {

// Two multiples of the rounding error. An eigenvalue or penalty of at least `resolved` times that error leaves a fit
// three correct digits. A gap of `clear_gap` times that error in the spectrum cannot come from rounding.
constexpr double resolved = 100;
constexpr double clear_gap = 1e4;

}  // namespace

KernelSystem::KernelSystem(Matrix lower_gram) : storage_(std::move(lower_gram)), side_(storage_.rows()) {
    require_finite();
}

KernelSystem::KernelSystem(Index room, SolveContext context) : solver_(std::move(context)) {
    make_room(storage_, room, room);
    solver_.reserve(room);
}

void KernelSystem::grow_to(Index side, const std::function<void(Eigen::Ref<Matrix>, Index)>& fill,
                           std::function<Index()> least_rank) {
    make_room(storage_, side, side);
    fill(storage_.topLeftCorner(side, side), std::exchange(side_, side));
    least_rank_ = std::move(least_rank);
    eigenvalues_ = {};
    modes_.reset();
    require_finite();
}

void KernelSystem::require_finite() {
    if (!(gram().diagonal().array() < 1e150).all())
        throw SolveError("the kernel's values overflow on these inputs: lower the depth, or use inputs on the sphere");
    largest_entry_ = gram().diagonal().maxCoeff();
}

double KernelSystem::rounding(const Vector& values) const {
    const double entries = std::sqrt(static_cast<double>(side_)) * largest_entry_;
    return 8 * std::numeric_limits<double>::epsilon() * (values.maxCoeff() + entries);
}

const Vector& KernelSystem::eigenvalues() {
    if (eigenvalues_.size() == 0) {
        const Vector values = symmetric_eigen(gram(), false).values;
        eigenvalues_ = (values.array() > rounding(values)).select(values, 0);
    }
    return eigenvalues_;
}

const GramModes& KernelSystem::modes() {
    if (modes_) return *modes_;
    const SymmetricEigen parts = symmetric_eigen(gram(), true);
    const double noise = rounding(parts.values);
    const Index kept = (parts.values.array() > noise).count();
    const double weakest = kept > 0 ? parts.values.tail(kept)[0] : INFINITY;
    const bool reliable = weakest >= (kept == side_ ? resolved : clear_gap) * noise &&
                          (kept == side_ || !least_rank_ || kept >= least_rank_());
    return modes_.emplace(
        GramModes{parts.vectors.rightCols(kept), parts.values.tail(kept), reliable ? 0 : resolved * noise});
}

LinearSolution KernelSystem::solve(const Vector& y, double penalty, double /*cutoff*/) {
    LinearSolution out;
    if (solver_.prepare(gram(), penalty, 1e-12)) {
        out.dual = solver_.solve(y);
        out.fitted = solver_.times_solution(gram(), out.dual, y);
        const double square = out.dual.dot(out.fitted);
        // With a small penalty, the dual vector α is huge along the null space of K, and rounding errors swamp αᵀ·K·α.
        // In that case the eigendecomposition below is used.
        if (square >= 1e-11 * largest_entry_ * out.dual.squaredNorm()) {
            out.norm = std::sqrt(square);
            if (penalty == 0) out.rank = y.size();
            return out;
        }
    }
    const GramModes& parts = modes();
    if (penalty < parts.least_penalty) {
        throw SolveError(fmt::format("the kernel matrix is numerically singular: it needs a ridge of at least {:.0e}",
                                     2 * parts.least_penalty / static_cast<double>(y.size())));
    }
    out = parts.solution(parts.by_mode(y).array() / (parts.values.array() + penalty));
    if (penalty == 0) out.rank = parts.values.size();
    return out;
}

}  // namespace descent
