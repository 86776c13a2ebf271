// A feature matrix that gains columns or rows along a sweep, and reuses the entries and products already computed.
#pragma once

#include "core/math/least_squares/least_squares.hpp"
#include "core/math/linear_algebra/products.hpp"

namespace descent {

/// The top left block of an endless matrix, times a scale. Every result is the same to the last bit whatever sizes the
/// block had before.
class GrowingFeatures : public Features {
public:
    /// `source` computes a tile of the matrix. It must give an entry the same bits in every tile. The first columns are
    /// cached, up to `cache_bytes`. While there are more rows than columns, all columns are cached.
    GrowingFeatures(TileSource source, double cache_bytes, std::stop_token stop)
        : source_(std::move(source)), cache_bytes_(cache_bytes), stop_(std::move(stop)) {}

    /// Makes room for the sizes to come, so that growing copies nothing.
    void reserve(Index rows, Index columns);
    /// Neither the rows nor the columns may decrease.
    void resize(Index rows, Index columns, double scale);

    [[nodiscard]] Index rows() const override { return rows_; }
    [[nodiscard]] Index columns() const override { return columns_; }
    [[nodiscard]] Matrix block(Index first, Index count) const override;
    [[nodiscard]] Matrix gram() const override;
    [[nodiscard]] Matrix scatter() const override;
    [[nodiscard]] Vector times(const Vector& weights) const override;
    [[nodiscard]] Vector transposed_times(const Vector& dual) const override { return transposed_times_each(dual); }
    [[nodiscard]] Matrix transposed_times_each(const Matrix& duals) const override;

private:
    /// The lower triangle of A·Aᵀ over the first `summed` columns of A, which has `side` rows. `whole` covers the
    /// complete slices of simd::slice columns, and `partial` covers the rest.
    struct Sum {
        Matrix whole;
        Matrix partial;
        Index side = 0;
        Index summed = 0;
    };
    using Slices = std::function<Factor(Index first, Index count)>;

    [[nodiscard]] Matrix updated_product(Sum& sum, Index side, Index depth, const Slices& slice_from) const;
    /// Returns unscaled columns, which must lie within one slice. The result is valid until the next call.
    [[nodiscard]] Eigen::Ref<const Matrix> slice(Index first, Index count) const;

    TileSource source_;
    double cache_bytes_;
    std::stop_token stop_;
    Index rows_ = 0;
    Index columns_ = 0;
    Index largest_side_ = 0;
    double scale_ = 1;
    Matrix cache_;
    Index cached_columns_ = 0;
    mutable Matrix temporary_;
    mutable Sum gram_;
    mutable Sum scatter_;
};

}  // namespace descent
