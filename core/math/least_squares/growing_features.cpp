#include "core/math/least_squares/growing_features.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "core/base/errors.hpp"
#include "core/base/system/cores.hpp"

namespace descent {

void GrowingFeatures::reserve(Index rows, Index columns) {
    rows = std::max(aligned_rows(rows), cache_.rows());
    const Index room = static_cast<Index>(cache_bytes_ / static_cast<double>(8 * rows * simd::slice)) * simd::slice;
    if (rows > cache_.rows() && cache_.cols() > room) {
        cache_.conservativeResize(Eigen::NoChange, room);
        cached_columns_ = std::min(cached_columns_, room);
    }
    make_room(cache_, rows, std::min(room, columns));
    largest_side_ = std::max(largest_side_, std::min(rows, columns));
}

void GrowingFeatures::resize(Index rows, Index columns, double scale) {
    if (rows < rows_ || columns < columns_) throw std::logic_error("the features cannot shrink");
    reserve(rows, columns);
    if (rows > columns && columns > cache_.cols())
        make_room(cache_, rows, (columns + simd::slice - 1) / simd::slice * simd::slice);
    const Index kept = std::min(columns, cache_.cols());
    in_parallel((kept + simd::slice - 1) / simd::slice, [&](Index number) {
        const auto fill = [&](Index row, Index first, Index end) {
            throw_if_stopped(stop_);
            if (row < rows && first < end)
                cache_.block(row, first, rows - row, end - first) = source_({row, rows - row, first, end - first});
        };
        const Index first = number * simd::slice;
        const Index end = std::min(kept, first + simd::slice);
        fill(rows_, first, std::min(end, cached_columns_));
        fill(0, std::max(first, cached_columns_), end);
    });
    cached_columns_ = kept;
    rows_ = rows;
    columns_ = columns;
    scale_ = scale;
    (columns >= rows ? scatter_ : gram_) = {};
}

Eigen::Ref<const Matrix> GrowingFeatures::slice(Index first, Index count) const {
    throw_if_stopped(stop_);
    // For a matrix of few rows, BLAS sums in another order if the columns are contiguous in memory. To get the same
    // bits every time, such a slice is always copied, which makes its columns contiguous.
    const bool few_rows = rows_ <= 16;
    if (first < cached_columns_) {
        if (few_rows) return temporary_ = cache_.block(0, first, rows_, count);
        return cache_.block(0, first, rows_, count);
    }
    temporary_ = source_({0, rows_, first, count});
    if (!few_rows) make_room(temporary_, rows_, count);  // Aligns the columns like the cached ones.
    return temporary_.topRows(rows_);
}

Matrix GrowingFeatures::block(Index first, Index count) const {
    Matrix out(rows_, count);
    for (Index at = first, taken = 0; at < first + count; at += taken) {
        taken = std::min(simd::slice - at % simd::slice, first + count - at);
        out.middleCols(at - first, taken) = scale_ * slice(at, taken);
    }
    return out;
}

// Extends `sum` to A·Aᵀ for an A of `side` rows and `depth` columns, and returns its scaled lower triangle. An
// incomplete last slice is summed separately, so that the order of the terms does not depend on the sizes that a sweep
// passed through.
Matrix GrowingFeatures::updated_product(Sum& sum, Index side, Index depth, const Slices& slice_from) const {
    const auto below = [side](Matrix& matrix, Index k) { return matrix.col(k).segment(k, side - k); };
    const auto add_terms = [&](Index from_row, Index first, Index end) {
        for (Index count = 0; first < end; first += count) {
            count = std::min(simd::slice - first % simd::slice, end - first);
            const bool whole = count == simd::slice;
            const Factor terms = slice_from(first, count);
            add_product((whole ? sum.whole : sum.partial).block(from_row, 0, side - from_row, side),
                        terms.middle_rows(from_row, side - from_row), terms.transposed(),
                        {.diagonal = from_row, .resumes = !whole, .stop = stop_});
            for (Index k = 0; !whole && (first + count) % simd::slice == 0 && k < side; ++k) {
                below(sum.whole, k) += below(sum.partial, k);
                below(sum.partial, k).setZero();
            }
        }
    };
    if (const Index known = std::exchange(sum.side, side); known < side) {
        for (Matrix* part : {&sum.whole, &sum.partial}) {
            make_room(*part, std::max(side, largest_side_), std::max(side, largest_side_));
            for (Index k = 0; k < side; ++k) below(*part, k).tail(side - std::max(k, known)).setZero();
        }
        add_terms(known, 0, sum.summed);
    }
    add_terms(0, sum.summed, depth);
    sum.summed = depth;
    Matrix lower(side, side);
    for (Index k = 0; k < side; ++k) {
        lower.col(k).head(k).setZero();
        below(lower, k) = scale_ * scale_ * (below(sum.whole, k) + below(sum.partial, k));
    }
    return lower;
}

Matrix GrowingFeatures::gram() const {
    return updated_product(gram_, rows_, columns_,
                           [this](Index first, Index count) -> Factor { return slice(first, count); });
}

Matrix GrowingFeatures::scatter() const {
    return updated_product(scatter_, columns_, rows_, [&](Index first, Index count) -> Factor {
        return cache_.block(first, 0, count, columns_).transpose();
    });
}

Vector GrowingFeatures::times(const Vector& weights) const {
    Vector out = Vector::Zero(rows_);
    for (Index first = 0; first < columns_; first += simd::slice) {
        const Index count = std::min(simd::slice, columns_ - first);
        out.noalias() += slice(first, count) * weights.segment(first, count);
    }
    return scale_ * out;
}

Matrix GrowingFeatures::transposed_times_each(const Matrix& duals) const {
    Matrix out(columns_, duals.cols());
    for (Index first = 0; first < columns_; first += simd::slice) {
        const Index count = std::min(simd::slice, columns_ - first);
        out.middleRows(first, count).noalias() = slice(first, count).transpose() * duals;
    }
    return scale_ * out;
}

}  // namespace descent
