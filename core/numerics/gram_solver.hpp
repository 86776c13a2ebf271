// Solves (G + penalty·I)·x = b for a Gram matrix G, where a condition estimate vouches for the answer.
#pragma once

#include <optional>
#include <stop_token>

#include "core/numerics/matrix.hpp"

namespace descent {

/// Only the lower triangle is read.
using Lower = Eigen::Ref<const Matrix>;

/// A factor's first rows are the factor of the matrix's first rows, to the bit, so it can grow with its matrix.
class Cholesky {
public:
    /// Makes room, so that growing copies nothing.
    void reserve(Index side);
    /// False unless it is positive definite. If the penalty is the same as before, the matrix must start with the last.
    bool factor(const Lower& matrix, double penalty, const std::stop_token& stop = {});
    /// Whether the estimated reciprocal condition of what was factored is at least this.
    [[nodiscard]] bool conditioned(const Lower& matrix, double least_rcond) const;
    [[nodiscard]] Vector solve(Vector right) const;

private:
    bool eliminate(Index first, Index count, Index new_rows, const std::stop_token& stop);

    Matrix factor_;
    Index side_ = 0;
    double penalty_ = 0;
    bool definite_ = true;
};

/// G = Q·T·Qᵀ with a tridiagonal T, after which a penalty costs a product with Q.
class Tridiagonal {
public:
    Tridiagonal(const Lower& matrix, const std::stop_token& stop);

    [[nodiscard]] double rcond(double penalty) const { return (least_ + penalty) / (largest_ + penalty); }
    [[nodiscard]] Vector solve(const Vector& labels, double penalty);

private:
    void reflect(Index k, Vector& vector) const;
    [[nodiscard]] double eigenvalue(Index number) const;

    Matrix reflections_;
    Vector scales_;
    Vector diagonal_;
    Vector beside_;
    Vector labels_;  ///< The last ones.
    Vector turned_;  ///< Qᵀ times those.
    double least_ = 0;
    double largest_ = 0;
};

/// What a system is told of the sweep that it serves.
struct SolveContext {
    std::stop_token stop;
    /// How many penalties it will be asked for.
    Index penalties = 1;
};

/// Chooses between the two.
class GramSolver {
public:
    explicit GramSolver(SolveContext context = {}) : context_(std::move(context)) {}

    void reserve(Index side) { cholesky_.reserve(side); }
    /// Whether `solve` may be called. The matrix may have gained rows since the last call.
    bool prepare(const Lower& matrix, double penalty, double least_rcond);
    [[nodiscard]] Vector solve(const Vector& right);

private:
    SolveContext context_;
    Cholesky cholesky_;
    std::optional<Tridiagonal> tridiagonal_;
    Index side_ = 0;
    double penalty_ = 0;
    double least_rcond_ = 0;
    bool reduced_ = false;
    bool vouched_ = false;
};

}  // namespace descent
