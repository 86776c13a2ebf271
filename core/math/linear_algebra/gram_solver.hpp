// Solves (G + penalty·I)·x = b for a Gram matrix G, where a condition estimate vouches for the answer.
#pragma once

#include <optional>
#include <stop_token>

#include "core/math/linear_algebra/band_form.hpp"
#include "core/math/linear_algebra/cholesky.hpp"

namespace descent {

/// What a system is told of the sweep that it serves.
struct SolveContext {
    std::stop_token stop;
    /// How many penalties it will be asked for.
    Index penalties = 1;
};

/// It takes a Cholesky factor for each penalty, or one band form for many.
class GramSolver {
public:
    explicit GramSolver(SolveContext context = {}) : context_(std::move(context)) {}

    void reserve(Index side) { cholesky_.reserve(side); }
    /// Whether `solve` may be called. The matrix may have gained rows since the last call.
    bool prepare(const Lower& matrix, double penalty, double least_rcond);
    [[nodiscard]] Vector solve(const Vector& right);
    /// G times the solution for that right side.
    [[nodiscard]] Vector times_solution(const Lower& matrix, const Vector& solution, const Vector& right) const;
    /// As a rule it is above the condition number.
    [[nodiscard]] double estimated_condition() const { return (trace_ + penalty_) * probe_solution_norm_; }

private:
    /// Whether the estimated reciprocal condition is at least this.
    bool is_well_conditioned(const Lower& matrix, double least_rcond);

    SolveContext context_;
    Cholesky cholesky_;
    std::optional<BandForm> band_;
    Vector probe_;
    double probe_solution_norm_ = 0;  ///< The length of the solution for the probe.
    double trace_ = 0;
    Index side_ = 0;
    double penalty_ = 0;
    double least_rcond_ = 0;
    bool uses_band_ = false;
    bool well_conditioned_ = false;
};

}  // namespace descent
