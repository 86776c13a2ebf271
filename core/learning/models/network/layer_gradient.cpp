#include "core/learning/models/network/layer_gradient.hpp"

#include <algorithm>
#include <bit>
#include <span>

#include "core/base/system/cores.hpp"
#include "core/math/simd/simd.hpp"

namespace descent {
namespace {

/// Single precision errs by 1e-7 of the outputs, so the residuals must be much larger than that, and within its range.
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
    const bool large = layers.middle.empty() && layers.intercept.size() == 0 && loss_.quadratic && same_batch_ &&
                       layers.top.cols() == 1 && n >= 128 && n * layers.neurons.size() >= 1'000'000;
    const bool masked = large && activation_.rectifier && layers.top.rows() >= 48;
    for (Index first = 0; first < n; first += size) {
        Part& part = parts_.emplace_back(Part{first, std::min(size, n - first), {activation_, stop_}});
        part.single_precision = large && activation_.single_precision != nullptr;
        if (masked) part.masks.emplace(batch.x.middleRows(first, part.count), stop_);
    }
}

void BatchGradient::by_products(const Layers& layers, const Batch& batch, double scale, Part& part) const {
    if (part.single_precision) {
        part.loss = part.pass.gradient_f32(layers, batch, part.first, part.count, scale, part.gradient);
        part.single_precision =
            single_precision_suffices(part.loss, batch.y.middleRows(part.first, part.count).squaredNorm());
    }
    if (!part.single_precision)
        part.loss = part.pass.gradient(layers, batch, loss_, part.first, part.count, scale, part.gradient);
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
    part.loss = residuals.squaredNorm();
    Points& pulls = part.gradient.neurons = single_precision ? masks.transposed_sums_f32(residuals / n)
                                                             : masks.transposed_sums((residuals / n).asDiagonal() * x);
    part.gradient.top = row_dots(pulls, layers.neurons);
    for (Index j = 0; j < pulls.rows(); ++j) pulls.row(j) *= layers.top(j, 0);
}

double BatchGradient::operator()(const Layers& layers, const Batch& batch, double scale, Layers& out) {
    if (parts_.empty()) split(layers, batch);
    if (parts_.front().masks) {
        weighted_.resizeLike(layers.neurons);
        for (Index j = 0; j < weighted_.rows(); ++j) weighted_.row(j) = layers.top(j, 0) * layers.neurons.row(j);
    }
    in_parallel(std::ssize(parts_), [&](Index number) {
        Part& part = parts_[number];
        part.masks ? by_masks(layers, batch, scale, part) : by_products(layers, batch, scale, part);
    });
    std::swap(out, parts_.front().gradient);
    double loss = parts_.front().loss;
    for (const Part& part : std::span(parts_).subspan(1)) {
        for_each_part([](LayerPart /*part*/, auto& sum, const auto& share) { sum += share; }, out, part.gradient);
        loss += part.loss;
    }
    return loss / static_cast<double>(batch.x.rows());
}

}  // namespace descent
