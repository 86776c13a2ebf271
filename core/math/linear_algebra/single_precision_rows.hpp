// Long rows, such as images, made ready for inner products in single precision.
#pragma once

#include <memory>
#include <stop_token>
#include <vector>

#include "core/math/linear_algebra/products.hpp"

namespace descent {

/// Stores each row as its sparse difference from a "background" row. If many rows have a column's least value, as with
/// the black pixels of images, that value goes into the background, and those entries cost no time.
class SinglePrecisionRows {
public:
    SinglePrecisionRows(const Points& rows, std::stop_token stop);

    /// Returns a tile of rows·neuronsᵀ, accurate to about seven digits. An entry has the same bits in every tile.
    [[nodiscard]] Matrix times(const Points& neurons, const Tile& tile) const;

private:
    Index rows_;
    std::stop_token stop_;
    Vector background_;
    /// The non-zero differences, as in simd::SparseStrips. Each strip has room for the case that none of its entries is
    /// zero.
    std::unique_ptr<simd::SparseStrips::Term[]> terms_;
    std::vector<Index> starts_;
};

}  // namespace descent
