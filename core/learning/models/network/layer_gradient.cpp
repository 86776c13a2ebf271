#include "core/learning/models/network/layer_gradient.hpp"

#include <algorithm>
#include <bit>
#include <span>

#include "core/base/system/cores.hpp"
#include "core/math/simd/simd.hpp"

namespace descent {
namespace {

/// Single precision errs by 1e-7 of the outputs, so the residuals must be much larger than that: at least 1% of the
/// labels. They must also be within its range.
bool single_precision_suffices(double residual_squares, double target_squares) {
    return residual_squares > std::max(1e-4 * target_squares, 1e-30) && residual_squares < 1e30;
}

}  // namespace

Index BatchGradient::parts_for(double samples, double parameters) {
    const double most = std::clamp(std::min(samples * parameters / 1e7, samples / 256), 1.0, 8.0);
    return static_cast<Index>(std::bit_floor(static_cast<unsigned>(most)));
}

void BatchGradient::split(const Layers& layers, const Batch& batch) {
    const Index n = batch.x.rows();
    const Index weights = layers.neurons.size() + std::ssize(layers.middle) * layers.top.rows() * layers.top.rows();
    const Index count = parts_for(static_cast<double>(n), static_cast<double>(weights));
    const Index size = (n + count * simd::block - 1) / (count * simd::block) * simd::block;
    single_precision_ = n * weights >= 1'000'000;
    const bool masked = single_precision_ && layers.middle.empty() && layers.intercept.size() == 0 && loss_.quadratic &&
                        same_batch_ && layers.top.cols() == 1 && n >= 128 && activation_.rectifier &&
                        layers.top.rows() >= 48;
    for (Index first = 0; first < n; first += size) {
        Part& part =
            parts_.emplace_back(Part{first, std::min(size, n - first), {{activation_, stop_}, {activation_, stop_}}});
        if (masked) part.masks.emplace(batch.x.middleRows(first, part.count), stop_);
    }
}

template <typename Compute>
PassTotals BatchGradient::over_parts(const Compute& compute, Layers& out) {
    // The first part writes into the caller's memory, so that only one gradient has to stay in the cache.
    std::swap(out, parts_.front().gradient);
    in_parallel(std::ssize(parts_), [&](Index number) { compute(parts_[number]); });
    std::swap(out, parts_.front().gradient);
    PassTotals totals = parts_.front().totals;
    for (const Part& part : std::span(parts_).subspan(1)) {
        for_each_part([](LayerPart /*part*/, auto& sum, const auto& share) { sum += share; }, out, part.gradient);
        totals.loss += part.totals.loss;
        totals.square_sums += part.totals.square_sums;
    }
    return totals;
}

template <typename T>
PassTotals BatchGradient::by_products(const Layers& layers, const Batch& batch, double scale, Layers& out) {
    auto& weights = std::get<PackedLayers<T>>(packed_);
    weights.pack(layers, true);
    return over_parts(
        [&](Part& part) {
            part.totals = std::get<LayerPass<T>>(part.passes)
                              .gradient(weights, batch, loss_, part.first, part.count, scale, part.gradient);
        },
        out);
}

// A loss for classes needs outputs that are right to about 1e-5, so they must stay below 100. If the sums are tiny or
// huge, some layer may underflow or overflow in single precision.
bool BatchGradient::single_precision_was_enough(const PassTotals& totals, const Batch& batch, double scale) const {
    const double mean_square = totals.square_sums / static_cast<double>(batch.y.size());
    if (!(mean_square > 1e-12 && mean_square < 1e24)) return false;
    return loss_.quadratic ? single_precision_suffices(totals.loss, batch.y.squaredNorm())
                           : scale * scale * mean_square < 1e4;
}

// A ReLU network is linear on each pattern of active neurons. So both passes are sums over bit masks, which take a
// quarter of the operations of a product, and w_j·Σ r·x over neuron j's samples is the gradient of its top weight.
void BatchGradient::by_masks(const Layers& layers, const Batch& batch, double scale, Part& part) const {
    ActivationMasks& masks = part.masks.value();
    masks.clear();
    masks.extend(layers.neurons);
    const auto x = batch.x.middleRows(part.first, part.count);
    const auto y = batch.y.col(0).segment(part.first, part.count);
    const auto n = static_cast<double>(batch.x.rows());
    Vector residuals = scale * masks.masked_dots_f32(weighted_) - y;
    const bool single_precision = single_precision_suffices(residuals.squaredNorm(), y.squaredNorm());
    if (!single_precision) residuals = scale * masks.masked_sums(weighted_).cwiseProduct(x).rowwise().sum() - y;
    part.totals.loss = residuals.squaredNorm();
    Points& pulls = part.gradient.neurons = single_precision ? masks.transposed_sums_f32(residuals / n)
                                                             : masks.transposed_sums((residuals / n).asDiagonal() * x);
    part.gradient.top = row_dots(pulls, layers.neurons);
    for (Index j = 0; j < pulls.rows(); ++j) pulls.row(j) *= layers.top(j, 0);
}

double BatchGradient::operator()(const Layers& layers, const Batch& batch, double scale, Layers& out) {
    if (parts_.empty()) split(layers, batch);
    const auto n = static_cast<double>(batch.x.rows());
    if (parts_.front().masks) {
        weighted_.resizeLike(layers.neurons);
        for (Index j = 0; j < weighted_.rows(); ++j) weighted_.row(j) = layers.top(j, 0) * layers.neurons.row(j);
        return over_parts([&](Part& part) { by_masks(layers, batch, scale, part); }, out).loss / n;
    }
    if (single_precision_) {
        const PassTotals totals = by_products<float>(layers, batch, scale, out);
        single_precision_ = single_precision_was_enough(totals, batch, scale);
        if (single_precision_) return totals.loss / n;
    }
    return by_products<double>(layers, batch, scale, out).loss / n;
}

}  // namespace descent
