// The Gram matrix of a layer's outputs, for a width that grows along a sweep.
#pragma once

#include "core/numerics/factorisations.hpp"

namespace descent {

/// It grows in whole blocks, so that the order of its sums does not depend on which widths the sweep visits.
class GrowingGram {
public:
    static constexpr Index block = 256;

    /// The lower triangle of the mean outer product of the first `width` columns, which `columns(first, count)` gives.
    template <typename Columns>
    Matrix mean(Index rows, Index width, const Columns& columns) {
        if (summed_ == 0) lower_ = Matrix::Zero(rows, rows);
        for (; summed_ + block <= width; summed_ += block) add_outer_product(lower_, columns(summed_, block));
        Matrix lower = lower_;
        if (width > summed_) add_outer_product(lower, columns(summed_, width - summed_));
        return lower / static_cast<double>(width);
    }

private:
    Matrix lower_;
    Index summed_ = 0;
};

}  // namespace descent
