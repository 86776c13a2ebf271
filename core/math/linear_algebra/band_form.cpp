#include "core/math/linear_algebra/band_form.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/errors.hpp"
#include "core/math/linear_algebra/lapack.hpp"
#include "core/math/linear_algebra/products.hpp"

namespace descent {
namespace {

constexpr lapack_int bandwidth = 32;

/// Returns wide·G for a symmetric G, of which only the lower triangle is read, strip by strip.
Matrix times_symmetric(const Matrix& wide, const Lower& lower) {
    constexpr Index strip = 96;
    Matrix out = Matrix::Zero(wide.rows(), wide.cols());
    for (Index first = 0; first < lower.rows(); first += strip) {
        const Index count = std::min(strip, lower.rows() - first);
        const Index rest = lower.rows() - first - count;
        const Matrix square = lower.block(first, first, count, count).selfadjointView<Eigen::Lower>();
        const auto below = lower.block(first + count, first, rest, count);
        add_product(out.middleCols(first, count), wide.middleCols(first, count), square);
        add_product(out.middleCols(first, count), wide.rightCols(rest), below);
        add_product(out.rightCols(rest), wide.middleCols(first, count), below.transpose());
    }
    return out;
}

}  // namespace

BandForm::BandForm(const Lower& matrix, const std::stop_token& stop)
    : band_(Matrix::Zero(bandwidth + 1, matrix.rows())) {
    const auto n = static_cast<lapack_int>(matrix.rows());
    Matrix lower = matrix;
    Matrix work(bandwidth, bandwidth);
    for (lapack_int rest = n - bandwidth; rest > 1; rest -= bandwidth) {
        throw_if_stopped(stop);
        const lapack_int count = std::min(rest, bandwidth);
        auto panel = lower.block(n - rest, n - rest - bandwidth, rest, bandwidth);
        auto& [normals, mixing] = panels_.emplace_back();
        mixing.setZero(count, count);
        LAPACKE_dgeqrt_work(LAPACK_COL_MAJOR, rest, bandwidth, count, panel.data(), n, mixing.data(), count,
                            work.data());
        normals = panel.leftCols(count).triangularView<Eigen::UnitLower>();
        // Applying the reflections from both sides subtracts normals·changeᵀ and its transpose from the remaining
        // block.
        auto corner = lower.bottomRightCorner(rest, rest);
        const Matrix mixed = product(normals, mixing);
        Matrix change = times_symmetric(mixed.transpose(), corner).transpose();
        add_product(change, normals, Matrix(mixed.transpose() * change / 2), {.sign = -1});
        add_product(corner, side_by_side({normals, change}), Factor(side_by_side({change, normals})).transposed(),
                    {.sign = -1, .diagonal = 0, .stop = stop});
    }
    for (Index k = 0; k < n; ++k) {
        const Index count = std::min(band_.rows(), n - k);
        band_.col(k).head(count) = lower.col(k).segment(k, count);
    }
}

// A banded Cholesky factorisation. LAPACK's would be slow, since it calls BLAS for every column of every step. The
// factor is stored with zeros below the band, which gives the loops fixed lengths.
bool BandForm::factor(double penalty) {
    if (factor_.size() == 0) factor_.setZero(2 * bandwidth, band_.cols());
    for (Index k = 0; k < band_.cols(); ++k) {
        auto column = factor_.col(k).head<bandwidth + 1>();
        column = band_.col(k);
        for (Index row = 0; row < bandwidth; row += 16) {
            Eigen::Matrix<double, 16, 1> sum = column.segment<16>(row);
            for (Index back = std::min(k, bandwidth - row); back > 0; --back)
                sum -= factor_(back, k - back) * factor_.col(k - back).segment<16>(back + row);
            column.segment<16>(row) = sum;
        }
        column[0] += penalty;
        if (!(column[0] > 0)) return false;
        column *= 1 / std::sqrt(column[0]);
    }
    return true;
}

Vector BandForm::solve_band(Vector right) const {
    const auto n = static_cast<lapack_int>(band_.cols());
    LAPACKE_dpbtrs_work(LAPACK_COL_MAJOR, 'L', n, bandwidth, 1, factor_.data(), 2 * bandwidth, right.data(), n);
    return right;
}

Vector BandForm::solve(const Vector& right) {
    const auto reflect = [](const Matrix& normals, const auto& mixing, Vector& vector) {
        const Vector along = mixing * (normals.transpose() * vector.tail(normals.rows()));
        vector.tail(normals.rows()).noalias() -= normals * along;
    };
    if (right_.size() != right.size() || right_ != right) {
        reflected_right_ = right_ = right;
        for (const Reflections& panel : panels_) reflect(panel.normals, panel.mixing.transpose(), reflected_right_);
    }
    Vector out = solve_band(reflected_right_);
    for (std::size_t k = panels_.size(); k-- > 0;) reflect(panels_[k].normals, panels_[k].mixing, out);
    return out;
}

double BandForm::band_one_norm() const {
    Vector sums = Vector::Zero(band_.cols() + bandwidth);
    for (Index k = 0; k < band_.cols(); ++k) {
        sums[k] += band_.col(k).lpNorm<1>();
        sums.segment(k + 1, bandwidth) += band_.col(k).tail(bandwidth).cwiseAbs();
    }
    return sums.maxCoeff();
}

}  // namespace descent
