// Least squares of least norm, with or without a penalty, right also where the matrix is rank-deficient.
#pragma once

#include <optional>
#include <stop_token>

#include "core/math/least_squares/linear_system.hpp"
#include "core/math/linear_algebra/factorisations.hpp"
#include "core/math/linear_algebra/gram_solver.hpp"

namespace descent {

/// A feature matrix H, one sample a row, that is produced on demand and need not fit in memory.
class Features {
public:
    virtual ~Features() = default;
    [[nodiscard]] virtual Index rows() const = 0;
    [[nodiscard]] virtual Index columns() const = 0;
    [[nodiscard]] virtual Matrix block(Index first_column, Index count) const = 0;

    // Plain versions, from `block`. A model overrides those for which it knows a faster way.
    /// The lower triangle of H·Hᵀ.
    [[nodiscard]] virtual Matrix gram() const;
    /// The lower triangle of Hᵀ·H, which is asked for only if it is the smaller.
    [[nodiscard]] virtual Matrix scatter() const;
    [[nodiscard]] virtual Vector times(const Vector& weights) const;
    [[nodiscard]] virtual Vector transposed_times(const Vector& dual) const;
    [[nodiscard]] virtual Matrix transposed_times_each(const Matrix& duals) const;
};

class StoredFeatures : public Features {
public:
    explicit StoredFeatures(Matrix matrix) : matrix_(std::move(matrix)) {}
    [[nodiscard]] Index rows() const override { return matrix_.rows(); }
    [[nodiscard]] Index columns() const override { return matrix_.cols(); }
    [[nodiscard]] Matrix block(Index first, Index count) const override { return matrix_.middleCols(first, count); }
    [[nodiscard]] Vector times(const Vector& weights) const override { return matrix_ * weights; }
    [[nodiscard]] Vector transposed_times(const Vector& dual) const override { return matrix_.transpose() * dual; }

private:
    Matrix matrix_;
};

/// Going through H·Hᵀ or Hᵀ·H squares the condition number, so it is done only where its condition estimate vouches
/// for six digits. Otherwise H itself is factorised: whole if it is small, and block by block if not.
class LeastSquares : public LinearSystem {
public:
    static constexpr Index default_stored_entries = Index{1} << 24;
    /// Below this share of the largest, a singular value is the rounding error of a true zero.
    static constexpr double least_cutoff = 1e-14;
    static constexpr double usual_cutoff = 1e-12;

    explicit LeastSquares(const Features& features, SolveContext context = {},
                          Index stored_entries = default_stored_entries);

    LinearSolution solve(const Vector& y, double penalty, double cutoff) override;
    Vector singular_values() override;
    double least_eigenvalue() override;
    Eigen::Ref<const Matrix> gram() override;
    const GramModes& modes() override;
    [[nodiscard]] const Features* tall_features() const override { return wide() ? nullptr : &features_; }

    /// Bytes that a solve of this shape may need.
    static double memory(double rows, double columns);

private:
    [[nodiscard]] bool wide() const { return features_.columns() >= features_.rows(); }
    Lower smaller_gram();
    LinearSolution solve_dual(const Vector& y);
    LinearSolution solve_normal(const Vector& y, double penalty);
    void triangulate();
    const Svd& triangle_svd();
    Vector inverse_singular_values(double penalty, double cutoff);
    LinearSolution solve_stored(const Vector& y, double penalty, double cutoff);
    LinearSolution solve_streamed(const Vector& y, double penalty, double cutoff);

    const Features& features_;
    std::stop_token stop_;
    Index stored_entries_;
    Matrix gram_;
    Matrix scatter_;
    Vector labels_;         ///< The last ones of a tall H.
    Vector overlap_;        ///< Hᵀ times those.
    GramSolver solver_;     ///< Of the smaller of the two.
    std::optional<Qr> qr_;  ///< Of Hᵀ if H is wide, of H if it is tall; absent if H was streamed.
    Matrix triangle_;
    std::optional<Svd> svd_;
    std::optional<GramModes> modes_;
};

}  // namespace descent
