#include "core/math/linear_algebra/single_precision_rows.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/errors.hpp"

namespace descent {

SinglePrecisionRows::SinglePrecisionRows(const Points& rows, std::stop_token stop)
    : rows_(rows.rows()), stop_(std::move(stop)), background_(rows.row(0)) {
    const Index d = rows.cols();
    for (const auto row : rows.rowwise()) background_ = background_.cwiseMin(row.transpose());
    Eigen::ArrayXd hits = Eigen::ArrayXd::Zero(d);
    for (Index i = 0; i < rows_; i += 8)
        hits += (rows.row(i).transpose().array() == background_.array()).cast<double>();
    // Subtracting a rare minimum would save no work, and its distance from the other values would cost digits.
    background_ = (hits > 1 + static_cast<double>(rows_) / 80).select(background_, 0);
    constexpr Index strip = simd::SparseStrips::strip;
    const Index pairs = (rows_ + 1) / 2;
    terms_ = std::make_unique_for_overwrite<simd::SparseStrips::Term[]>(pairs * d);
    starts_.resize((d + strip - 1) / strip * (pairs + 1));
    for (Index pair = 0; pair < pairs; ++pair) {
        throw_if_stopped(stop_);
        const Vector upper = rows.row(2 * pair).transpose() - background_;
        const Vector lower = rows.row(std::min(2 * pair + 1, rows_ - 1)).transpose() - background_;
        for (Index first = 0; first < d; first += strip) {
            Index* start = &starts_[first / strip * (pairs + 1) + pair];
            if (pair == 0) *start = first * pairs;
            Index next = *start;
            for (Index k = first; k < std::min(d, first + strip); ++k) {
                terms_[next] = {{static_cast<float>(upper[k]), static_cast<float>(lower[k])},
                                static_cast<std::uint32_t>(k - first)};
                next += static_cast<Index>(std::abs(upper[k]) + std::abs(lower[k]) > 0);
            }
            start[1] = next;
        }
    }
}

Matrix SinglePrecisionRows::times(const Points& neurons, const Tile& tile) const {
    constexpr Index group = 1024;  // The sums of this many rows stay in the second-level cache.
    Matrix out(tile.rows + tile.row % 2, tile.columns);
    for (Index row = 0; row < out.rows(); row += group) {
        throw_if_stopped(stop_);
        simd::sparse_products({background_.data(), std::min(group, out.rows() - row), neurons.cols(), terms_.get(),
                               &starts_[(tile.row + row) / 2], (rows_ + 1) / 2 + 1},
                              neurons.row(tile.column).data(), tile.columns, &out(row, 0), out.rows());
    }
    if (tile.row % 2 == 1) return out.bottomRows(tile.rows);
    return out;
}

}  // namespace descent
