#include "core/math/linear_algebra/cholesky.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/base/errors.hpp"
#include "core/base/system/cores.hpp"
#include "core/math/linear_algebra/lapack.hpp"
#include "core/math/linear_algebra/products.hpp"

namespace descent {

bool Cholesky::factor(const Lower& matrix, double penalty, const std::stop_token& stop) {
    const Index old = penalty == penalty_ ? side_ : 0;
    if (old > 0 && !definite_) return false;
    side_ = matrix.rows();
    penalty_ = penalty;
    reserve(side_);
    in_parallel((side_ + 511) / 512, [&](Index part) {
        throw_if_stopped(stop);
        for (Index k = 512 * part; k < std::min(side_, 512 * (part + 1)); ++k) {
            const Index first = std::max(k, old);
            factor_.col(k).segment(first, side_ - first) = matrix.col(k).tail(side_ - first);
            if (k >= old) factor_(k, k) += penalty;
        }
    });
    definite_ = eliminate(0, static_cast<Index>(std::bit_ceil(static_cast<std::size_t>(side_))), old, side_, stop);
    return definite_;
}

// The recursion splits the columns at powers of two. The order in which an entry is summed then depends only on the
// entry's position, and not on the matrix's size.
bool Cholesky::eliminate(Index first, Index count, Index from, Index end, const std::stop_token& stop) {
    if (count == 1) {
        double& pivot = factor_(first, first);
        if (first >= from) pivot = std::sqrt(pivot);
        const Index row = std::max(first + 1, from);
        factor_.col(first).segment(row, end - row) *= 1 / pivot;
        return pivot > 0;
    }
    // Below a panel's diagonal block the rows are independent. They are done in parallel, in parts that fit in the
    // cache.
    constexpr Index part_rows = 288;
    if (const Index below = std::max(from, first + count); count == 128 && end - below > part_rows) {
        if (from < below && !eliminate(first, count, from, below, stop)) return false;
        in_parallel((end - below + part_rows - 1) / part_rows, [&](Index part) {
            const Index row = below + part * part_rows;
            eliminate(first, count, row, std::min(end, row + part_rows), stop);
        });
        return true;
    }
    const Index half = count / 2;
    const Index middle = first + half;
    if (!eliminate(first, half, from, end, stop)) return false;
    if (middle >= end) return true;
    const Index row = std::max(middle, from);
    const Index columns = std::min(half, end - middle);
    add_product(factor_.block(row, middle, end - row, columns), factor_.block(row, first, end - row, half),
                factor_.block(middle, first, columns, half).transpose(),
                {.sign = -1, .diagonal = row - middle, .stop = half >= 32 ? stop : std::stop_token{}});
    return eliminate(middle, half, from, end, stop);
}

Vector Cholesky::solve(Vector right) const {
    for (const auto side : {CblasNoTrans, CblasTrans}) {
        cblas_dtrsv(CblasColMajor, CblasLower, side, CblasNonUnit, static_cast<lapack_int>(side_), factor_.data(),
                    static_cast<lapack_int>(factor_.rows()), right.data(), 1);
    }
    return right;
}

}  // namespace descent
