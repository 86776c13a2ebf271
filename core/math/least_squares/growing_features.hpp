// A feature matrix that gains columns or rows along a sweep, and keeps what it has worked out.
#pragma once

#include "core/math/least_squares/least_squares.hpp"
#include "core/math/linear_algebra/products.hpp"

namespace descent {

/// A corner of one endless matrix, times a scale. No result's bits depend on the sizes that it had before.
class GrowingFeatures : public Features {
public:
    /// An entry's bits must not depend on the tile that it is asked for in. The first columns are kept, up to that many
    /// bytes, and all of them while there are more rows.
    GrowingFeatures(TileSource source, double cache_bytes, std::stop_token stop)
        : source_(std::move(source)), cache_bytes_(cache_bytes), stop_(std::move(stop)) {}

    /// Makes room for the sizes to come, so that growing copies nothing.
    void reserve(Index rows, Index columns);
    /// Neither may fall.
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
    /// The lower triangle of A·Aᵀ over A's first columns: of the whole slices, and of the one that is begun.
    struct Sum {
        Matrix whole;
        Matrix partial;
        Index side = 0;
        Index summed = 0;
    };
    using Slices = std::function<Factor(Index first, Index count)>;

    [[nodiscard]] Matrix updated_product(Sum& sum, Index side, Index depth, const Slices& slice_from) const;
    /// Columns within one slice. Valid until the next call.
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
