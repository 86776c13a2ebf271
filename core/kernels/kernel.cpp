#include "core/kernels/kernel.hpp"

#include <algorithm>

#include "core/base/errors.hpp"
#include "core/base/parts.hpp"
#include "core/base/system/cores.hpp"
#include "core/math/matrix.hpp"

namespace descent {

const std::vector<KernelKind>& kernel_kinds() {
    static const std::vector<KernelKind> list = {
        DESCENT_PART(KernelKind, gaussian_kind),
        DESCENT_PART(KernelKind, laplace_kind),
        DESCENT_PART(KernelKind, last_layer_kind),
        DESCENT_PART(KernelKind, all_layers_kind),
    };
    return list;
}

Matrix Kernel::block(const Points& a, const Points& b) const {
    return kind->block(*this, a, b);
}

Matrix Kernel::gram(const Points& x, const std::stop_token& stop) const {
    Matrix lower = Matrix::Zero(x.rows(), x.rows());
    extend_gram(x, 0, lower.data(), x.rows(), stop);
    return lower;
}

// The tiles lie on a fixed grid. Within a block, the work for one input may be reused for the next, so an entry's last
// bits depend on where its block starts.
void Kernel::extend_gram(const Points& x, Index first, double* lower, Index step, const std::stop_token& stop) const {
    const Index n = x.rows();
    const Index tile = x.cols() < 100 ? 192 : 384;
    Eigen::Map<Matrix, 0, Eigen::OuterStride<>> out(lower, n, n, Eigen::OuterStride<>(step));
    in_parallel((n + tile - 1) / tile, [&](Index number) {
        const Index column = number * tile;
        const Points others = x.middleRows(column, std::min(tile, n - column));
        for (Index row = std::max(column, first / tile * tile); row < n; row += tile) {
            throw_if_stopped(stop);
            const Index rows = std::min(tile, n - row);
            out.block(row, column, rows, others.rows()) = block(x.middleRows(row, rows), others);
        }
    });
}

}  // namespace descent
