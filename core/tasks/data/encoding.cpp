#include "core/tasks/data/encoding.hpp"

#include <algorithm>
#include <numbers>

#include <fmt/format.h>
#include "core/math/linear_algebra/factorisations.hpp"
#include "core/math/linear_algebra/products.hpp"
#include "core/tasks/classes.hpp"

namespace descent {

Encoding::Encoding(const Dataset& dataset, const Sample& train, int components, std::stop_token stop,
                   bool plain_classes)
    : dataset_(dataset), stop_(std::move(stop)), centres_labels_(centres() && !plain_classes) {
    output_means_ = train.labels().reshaped(std::ssize(train.rows), Eigen::AutoSize).colwise().mean();
    if (!centres_labels_) output_means_.setZero();
    fit_scaling(train.rows);
    if (components > 0) fit_components(train.rows, components);
}

template <typename Visit>
void Encoding::for_each_block(std::span<const Index> rows, const Visit& visit) const {
    constexpr Index block = 256;
    for (Index first = 0; first < std::ssize(rows); first += block) {
        throw_if_stopped(stop_);
        Points x = dataset_.raw_inputs(rows.subspan(first, std::min(block, std::ssize(rows) - first)));
        visit(first, x);
    }
}

// Welford's running mean and sum of squares, so that a large mean costs no digits. A gap takes the mean, and so adds
// nothing to the squares.
void Encoding::fit_scaling(std::span<const Index> rows) {
    const Index d = dataset_.shape().d;
    Row known = Row::Zero(d);
    Row squares = Row::Zero(d);
    fills_ = Row::Zero(d);
    Row step(d);
    for_each_block(rows, [&](Index /*first*/, Points& x) {
        for (Index row = 0; row < x.rows(); ++row) {
            if (has_gaps_) {
                known += (!x.row(row).array().isNaN()).cast<double>().matrix();
                x.row(row) = x.row(row).array().isNaN().select(fills_, x.row(row));
            } else {
                known.array() += 1;
            }
            step = x.row(row) - fills_;
            fills_ += step.cwiseQuotient(known.cwiseMax(1));
            squares += step.cwiseProduct(x.row(row) - fills_);
        }
    });
    centres_ = centres() ? fills_ : Row::Zero(d);
    scales_ = Row::Ones(d);
    if (!centres()) return;
    Row variances = squares / static_cast<double>(rows.size());
    const auto varies = (variances.array().sqrt() > least_variation * fills_.array().abs()).eval();
    if (dataset_.scaling() == DataOptions::Scaling::together) variances.setConstant(varies.select(variances, 0).mean());
    scales_ = varies.select(variances.array().sqrt().inverse(), 0);
}

void Encoding::fill_and_scale(Points& x) const {
    for (auto row : x.rowwise()) {
        if (has_gaps_) row = row.array().isNaN().select(fills_, row);
        row = (row - centres_).cwiseProduct(scales_);
    }
}

// The axes come from the smaller of XᵀX and XXᵀ, after the inputs are scaled. The components are then scaled together,
// to a mean square of 1. Those beyond the rows' rank are 0.
void Encoding::fit_components(std::span<const Index> rows, Index count) {
    centres_ = fills_;
    const Index n = std::ssize(rows);
    const Index d = fills_.size();
    Matrix wide(n < d ? n : 0, d);
    Matrix square = Matrix::Zero(std::min(n, d), std::min(n, d));
    for_each_block(rows, [&](Index first, Points& x) {
        fill_and_scale(x);
        if (n < d) {
            wide.middleRows(first, x.rows()) = x;
        } else {
            add_outer_product(square, x.transpose(), stop_);
        }
    });
    if (n < d) add_outer_product(square, wide, stop_);
    const SymmetricEigen parts = symmetric_eigen(std::move(square), true);
    const Index rank = std::min(count, (parts.values.array() > 1e-13 * parts.values.maxCoeff()).count());
    const Matrix leading = parts.vectors.rightCols(rank).rowwise().reverse();
    axes_ = Matrix::Zero(d, count);
    if (rank == 0) return;
    axes_.leftCols(rank) = n < d ? Matrix(product(wide.transpose(), leading).colwise().normalized()) : leading;
    // Which way an axis points would otherwise be up to LAPACK.
    for (auto axis : axes_.colwise()) {
        if (axis.maxCoeff() < -axis.minCoeff()) axis = -axis;
    }
    axes_ /= std::sqrt(parts.values.tail(rank).sum() / static_cast<double>(n * count));
}

Points Encoding::inputs_of(std::span<const Index> rows) const {
    Points out(std::ssize(rows), axes_.size() > 0 ? axes_.cols() : fills_.size());
    for_each_block(rows, [&](Index first, Points& x) {
        fill_and_scale(x);
        if (axes_.size() > 0) x = product(x, axes_);
        out.middleRows(first, x.rows()) = x;
    });
    return out;
}

Vector Encoding::offsets(Index entries) const {
    return Matrix(output_means_.replicate(entries / output_means_.size(), 1)).reshaped();
}

Vector Encoding::label_means() const {
    if (targets().classes.size() != 2) return output_means_.transpose();
    if (centres() && !centres_labels_) return Vector::Zero(2);
    const double second = output_means_[0] / std::numbers::sqrt2 + 0.5;
    return Eigen::Vector2d(1 - second, second);
}

Encoding::InputMeaning Encoding::meaning_of(Index input) const {
    if (axes_.size() > 0) return {fmt::format("Principal component {}", input + 1)};
    return {dataset_.input_name(input), centres_[input], scales_[input] > 0 ? 1 / scales_[input] : 1};
}

}  // namespace descent
