// Long rows, such as images, made ready for inner products in single precision.
#pragma once

#include <memory>
#include <stop_token>
#include <vector>

#include "core/math/linear_algebra/products.hpp"

namespace descent {

/// Where many rows have a column's least value, as the background of images does, their terms cost nothing.
class SinglePrecisionRows {
public:
    SinglePrecisionRows(const Points& rows, std::stop_token stop);

    /// A tile of the inner products with the neurons, to about seven digits. An entry's bits do not depend on the tile.
    [[nodiscard]] Matrix times(const Points& neurons, const Tile& tile) const;

private:
    Index rows_;
    std::stop_token stop_;
    Vector background_;
    /// Each strip has room for all of its entries.
    std::unique_ptr<simd::SparseStrips::Term[]> terms_;
    std::vector<Index> starts_;
};

}  // namespace descent
