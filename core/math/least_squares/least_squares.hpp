// Minimum-norm least squares, with or without a ridge penalty. It also handles rank-deficient matrices.
// A Gram matrix squares the condition number, so badly conditioned features are factorised by QR and SVD instead, at
// O(n²) for each column. Near the interpolation threshold the error then depends on the cutoff, and is heavy-tailed.
#pragma once

#include <optional>
#include <stop_token>

#include "core/math/least_squares/linear_system.hpp"
#include "core/math/linear_algebra/factorisations.hpp"
#include "core/math/linear_algebra/gram_solver.hpp"

namespace descent {

/// A feature matrix H with one row for each sample. Its columns are produced on demand, so it need not fit in memory.
class Features {
public:
    virtual ~Features() = default;
    [[nodiscard]] virtual Index rows() const = 0;
    [[nodiscard]] virtual Index columns() const = 0;
    [[nodiscard]] virtual Matrix block(Index first_column, Index count) const = 0;

    // The default implementations use `block`. A model overrides those for which it knows a faster way.
    /// The lower triangle of H·Hᵀ.
    [[nodiscard]] virtual Matrix gram() const;
    /// The lower triangle of Hᵀ·H. It is called only if H has fewer columns than rows.
    [[nodiscard]] virtual Matrix scatter() const;
    /// Returns H·weights.
    [[nodiscard]] virtual Vector times(const Vector& weights) const;
    /// Returns Hᵀ·dual.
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

/// Solving through H·Hᵀ or Hᵀ·H is fast but squares the condition number, so it is done only if the estimated condition
/// leaves six correct digits. Otherwise H itself gets a QR factorisation: at once if it has at most `stored_entries`
/// entries, and else block by block ("streamed"). H is called wide if it has at least as many columns as rows, and tall
/// otherwise.
class LeastSquares : public LinearSystem {
public:
    static constexpr Index default_stored_entries = Index{1} << 24;
    /// A singular value below this fraction of the largest is only the rounding error of an exact zero.
    static constexpr double least_cutoff = 1e-14;
    static constexpr double usual_cutoff = 1e-12;

    explicit LeastSquares(const Features& features, SolveContext context = {},
                          Index stored_entries = default_stored_entries);

    LinearSolution solve(const Vector& y, double penalty, double cutoff) override;
    Vector singular_values() override { return triangle_svd().values; }
    double least_eigenvalue() override;
    Eigen::Ref<const Matrix> gram() override;
    const GramModes& modes() override;
    [[nodiscard]] const Features* tall_features() const override { return wide() ? nullptr : &features_; }

    /// Bytes that a solve of this shape may need.
    static double memory(double rows, double columns);

private:
    [[nodiscard]] bool wide() const { return features_.columns() >= features_.rows(); }
    Lower smaller_gram();
    /// Solves through H·Hᵀ, for a wide H.
    LinearSolution solve_dual(const Vector& y);
    /// Solves the normal equations, with Hᵀ·H, for a tall H.
    LinearSolution solve_normal(const Vector& y, double penalty);
    /// Computes the triangle R of the QR factorisation, unless that is done already.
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
    Vector labels_;         ///< The y of the last solve_normal.
    Vector overlap_;        ///< Hᵀ·labels_.
    GramSolver solver_;     ///< For the smaller of H·Hᵀ and Hᵀ·H.
    std::optional<Qr> qr_;  ///< Of Hᵀ if H is wide, of H if it is tall; absent if H was streamed.
    Matrix triangle_;
    std::optional<Svd> svd_;
    std::optional<GramModes> modes_;
};

}  // namespace descent
