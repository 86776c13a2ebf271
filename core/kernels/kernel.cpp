#include "core/kernels/kernel.hpp"

#include <algorithm>
#include <cmath>

#include "core/errors.hpp"
#include "core/numerics/matrix.hpp"
#include "core/parts.hpp"

namespace descent {
namespace {

constexpr Index rows_at_once = 64;

}  // namespace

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
    const Index n = x.rows();
    Matrix lower = Matrix::Zero(n, n);
    for (Index first = 0; first < n; first += rows_at_once) {
        throw_if_stopped(stop);
        const Index count = std::min(rows_at_once, n - first);
        lower.block(first, first, n - first, count) = block(x.bottomRows(n - first), x.middleRows(first, count));
    }
    return lower;
}

Matrix Kernel::sums(const Points& at, const Points& x, const Matrix& dual, const std::stop_token& stop) const {
    Matrix out(at.rows(), dual.cols());
    for (Index first = 0; first < at.rows(); first += rows_at_once) {
        throw_if_stopped(stop);
        const Index count = std::min(rows_at_once, at.rows() - first);
        out.middleRows(first, count) = block(x, at.middleRows(first, count)).transpose() * dual;
    }
    return out;
}

}  // namespace descent
