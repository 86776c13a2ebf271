#include "core/learning/models/network/layer_curvature.hpp"

#include "core/base/errors.hpp"
#include "core/learning/probes/curvature.hpp"
#include "core/math/linear_algebra/products.hpp"

namespace descent {

void LayerCurvature::forward(const Layers& layers, const Eigen::Ref<const Points>& x) {
    now_.compute(layers, activation_, x, stop_);
    slopes_ = now_.inner;
    for (Matrix& slopes : slopes_) activation_.slopes(slopes);
}

// A layer's weights contribute the kernel of its inputs, times that of the sum's derivatives at its neurons.
Matrix LayerCurvature::kernel_with(const Layers& layers, const Points& x, const Vector& top) const {
    const auto gram_of = [](const Matrix& values) -> Matrix { return product(values.transpose(), values); };
    Matrix out = trained_.output ? gram_of(now_.hidden.back()) : Matrix::Zero(x.rows(), x.rows());
    if (!trained_.hidden) return out;
    Matrix pulls = top.asDiagonal() * slopes_.back();
    for (std::size_t k = layers.middle.size(); k-- > 0;) {
        throw_if_stopped(stop_);
        out.array() += gram_of(pulls).array() * (layers.between * layers.between * gram_of(now_.hidden[k]).array() +
                                                 (layers.biases.empty() ? 0 : 1));
        pulls = (layers.between * product(layers.middle[k].transpose(), pulls)).cwiseProduct(slopes_[k]);
    }
    return out + gram_of(pulls).cwiseProduct(product(x, x.transpose()));
}

Matrix LayerCurvature::kernel(const Layers& layers, const Points& x) {
    forward(layers, x);
    Matrix sum = Matrix::Zero(x.rows(), x.rows());
    for (const auto top : layers.top.colwise()) {
        throw_if_stopped(stop_);
        sum += kernel_with(layers, x, top);
    }
    return sum / static_cast<double>(layers.top.cols());
}

Matrix LayerCurvature::bounding_kernel(const Layers& layers, const Points& x) {
    forward(layers, x);
    if (layers.top.cols() == 1) return kernel_with(layers, x, layers.top);
    // All outputs send gradients to the same neurons, but these add up less and less coherently as the layer widens.
    const double shared = std::min(1.0, 1 / std::sqrt(static_cast<double>(layers.top.cols())) +
                                            1 / std::sqrt(static_cast<double>(layers.top.rows())));
    return kernel_with(layers, x, shared * layers.top.rowwise().norm());
}

// A kink counts as flat, as it does in automatic differentiation. The central difference has ten correct digits.
Matrix LayerCurvature::second_derivatives(const Matrix& inner) const {
    if (activation_.kinked()) return Matrix::Zero(inner.rows(), inner.cols());
    constexpr double gap = 1e-5;
    Matrix above = inner.array() + gap;
    Matrix below = inner.array() - gap;
    activation_.slopes(above);
    activation_.slopes(below);
    return (above - below) / (2 * gap);
}

Activities LayerCurvature::changes(const Layers& layers, const Layers& move, const Eigen::Ref<const Points>& x) const {
    Activities out;
    out.inner.emplace_back(product(move.neurons, x.transpose()));
    for (std::size_t k = 0;; ++k) {
        throw_if_stopped(stop_);
        out.hidden.emplace_back(slopes_[k].cwiseProduct(out.inner[k]));
        if (k == layers.middle.size()) return out;
        Matrix& next = out.inner.emplace_back(
            layers.between * (product(move.middle[k], now_.hidden[k]) + product(layers.middle[k], out.hidden[k])));
        if (!layers.biases.empty()) next.colwise() += move.biases[k];
    }
}

// This is the derivative of the backward pass in the direction `move`. A "push" is the loss's gradient at the outputs,
// and a "pull" its gradient at a hidden layer.
void LayerCurvature::add_product(const Layers& layers, const Layers& move, const Batch& block, const Loss& loss,
                                 double scale, Layers& out) {
    forward(layers, block.x);
    const Activities change = changes(layers, move, block.x);
    Matrix outputs = scale * product(now_.hidden.back().transpose(), layers.top);
    Matrix push_change = scale * (product(now_.hidden.back().transpose(), move.top) +
                                  product(change.hidden.back().transpose(), layers.top));
    if (block.offset.size() > 0) outputs -= block.offset;
    if (layers.intercept.size() > 0) {
        outputs.rowwise() += layers.intercept;
        push_change.rowwise() += move.intercept;
    }
    push_change = curvature_times(loss, outputs, push_change);
    if (layers.intercept.size() > 0) out.intercept += push_change.colwise().sum();
    loss.differentiate(outputs, block.y);
    const Matrix push = scale * loss.descent_factor * outputs;
    push_change *= scale;

    out.top += product(now_.hidden.back(), push_change) + product(change.hidden.back(), push);
    Matrix pull = product(layers.top, push.transpose());
    Matrix pull_change = product(move.top, push.transpose()) + product(layers.top, push_change.transpose());
    for (std::size_t k = layers.middle.size();; --k) {
        throw_if_stopped(stop_);
        pull_change = slopes_[k].array() * pull_change.array() +
                      second_derivatives(now_.inner[k]).array() * change.inner[k].array() * pull.array();
        if (k == 0) break;
        if (!layers.biases.empty()) out.biases[k - 1] += pull_change.rowwise().sum();
        pull.array() *= layers.between * slopes_[k].array();
        pull_change *= layers.between;
        out.middle[k - 1] +=
            product(pull_change, now_.hidden[k - 1].transpose()) + product(pull, change.hidden[k - 1].transpose());
        pull_change =
            product(layers.middle[k - 1].transpose(), pull_change) + product(move.middle[k - 1].transpose(), pull);
        pull = product(layers.middle[k - 1].transpose(), pull);
    }
    out.neurons += product(pull_change, block.x);
}

double LayerCurvature::sharpness(const Layers& layers, const Batch& batch, const Loss& loss, double scale,
                                 double rate) {
    Layers factors = layers;
    for_each_part(
        [&](LayerPart part, auto& weights) {
            weights.setConstant(!trained_.contains(part) ? 0 : part == LayerPart::intercept ? 1 : std::sqrt(rate));
        },
        factors);
    const Vector roots = factors.flattened();
    const Index size = roots.size();
    const Index n = batch.x.rows();
    const auto times = [&](const Vector& direction) -> Vector {
        const Layers move = layers.with_weights(roots.cwiseProduct(direction));
        Layers sum = layers.with_weights(Vector::Zero(size));
        for (Index first = 0; first < n; first += inputs_in_a_block(layers)) {
            const Index count = std::min(inputs_in_a_block(layers), n - first);
            const Batch block{batch.x.middleRows(first, count), batch.y.middleRows(first, count),
                              batch.offset.size() > 0 ? Matrix(batch.offset.middleRows(first, count)) : Matrix()};
            add_product(layers, move, block, loss, scale, sum);
        }
        return roots.cwiseProduct(sum.flattened()) / static_cast<double>(n);
    };
    return largest_curvature(size, times, stop_);
}

}  // namespace descent
