// Solves (G + penalty·I)·x = b for a Gram matrix G, provided that a condition estimate says the answer is accurate.
#pragma once

#include <optional>
#include <stop_token>

#include "core/math/linear_algebra/band_form.hpp"
#include "core/math/linear_algebra/cholesky.hpp"

namespace descent {

/// What a linear system needs to know about the sweep that uses it.
struct SolveContext {
    std::stop_token stop;
    /// How many different penalties the system will be solved for.
    Index penalties = 1;
};

/// Uses a Cholesky factorisation for each penalty or, if there are many penalties, one BandForm for all of them.
class GramSolver {
public:
    explicit GramSolver(SolveContext context = {}) : context_(std::move(context)) {}

    void reserve(Index side) { cholesky_.reserve(side); }
    /// Factorises matrix + penalty·I. Returns true if its estimated reciprocal condition number is at least
    /// `least_rcond`; only then may `solve` be called. The matrix may have gained rows since the last call.
    bool prepare(const Lower& matrix, double penalty, double least_rcond);
    [[nodiscard]] Vector solve(const Vector& right);
    /// Returns G·solution, where `solution` is the result of solve(right).
    [[nodiscard]] Vector times_solution(const Lower& matrix, const Vector& solution, const Vector& right) const;
    /// A cheap estimate of the condition number, which is usually too high.
    [[nodiscard]] double estimated_condition() const { return (trace_ + penalty_) * probe_solution_norm_; }

private:
    /// Whether the estimated reciprocal condition number is at least `least_rcond`.
    bool is_well_conditioned(const Lower& matrix, double least_rcond);

    SolveContext context_;
    Cholesky cholesky_;
    std::optional<BandForm> band_;
    /// A fixed Gaussian vector.
    Vector probe_;
    double probe_solution_norm_ = 0;  ///< ‖solve(probe_)‖
    double trace_ = 0;
    Index side_ = 0;
    double penalty_ = 0;
    double least_rcond_ = 0;
    bool uses_band_ = false;
    bool well_conditioned_ = false;
};

}  // namespace descent
