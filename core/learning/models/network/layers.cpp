#include "core/learning/models/network/layers.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/errors.hpp"

namespace descent {
Vector Layers::flattened() const {
    Index size = 0;
    for_each_part([&](LayerPart /*part*/, const auto& weights) { size += weights.size(); }, *this);
    Vector out(size);
    double* next = out.data();
    for_each_part(
        [&](LayerPart /*part*/, const auto& weights) { next = std::copy_n(weights.data(), weights.size(), next); },
        *this);
    return out;
}

Layers Layers::with_weights(const Vector& weights) const {
    Layers out = *this;
    const double* next = weights.data();
    for_each_part([&](LayerPart /*part*/,
                      auto& own) { std::copy_n(std::exchange(next, next + own.size()), own.size(), own.data()); },
                  out);
    return out;
}

void Activities::compute(const Layers& layers, const Activation& activation, const Eigen::Ref<const Points>& x,
                         const std::stop_token& stop) {
    inner.resize(layers.middle.size() + 1);
    hidden.resize(inner.size());
    inner[0].noalias() = layers.neurons * x.transpose();
    for (std::size_t k = 0;; ++k) {
        throw_if_stopped(stop);
        hidden[k] = inner[k];
        activation.values(hidden[k]);
        if (k == layers.middle.size()) return;
        inner[k + 1].noalias() = layers.between * layers.middle[k] * hidden[k];
        if (!layers.biases.empty()) inner[k + 1].colwise() += layers.biases[k];
    }
}

// Each block reads all weights of the middle layers, so deep networks get larger blocks. Very wide ones do not, since a
// job cannot stop within a block.
Index inputs_in_a_block(const Layers& layers) {
    const Index p = layers.neurons.rows();
    return std::clamp<Index>(16384 / p, layers.middle.empty() || p > 1024 ? 48 : 128, 512);
}

Matrix LayerPass::sums(const Layers& layers, const Points& x) {
    Matrix out(x.rows(), layers.top.cols());
    for (Index first = 0; first < x.rows(); first += inputs_in_a_block(layers)) {
        const Index count = std::min(inputs_in_a_block(layers), x.rows() - first);
        now_.compute(layers, activation_, x.middleRows(first, count), stop_);
        outputs_.noalias() = now_.hidden.back().transpose() * layers.top;
        out.middleRows(first, count) = outputs_;
    }
    return out;
}

double LayerPass::gradient(const Layers& layers, const Batch& batch, const Loss& loss, Index start, Index samples,
                           double scale, Layers& out) {
    const Index n = batch.x.rows();
    out.middle.resize(layers.middle.size());
    out.biases.resize(layers.biases.size());
    for_each_part(
        [](LayerPart /*part*/, const auto& weights, auto& sum) { sum.setZero(weights.rows(), weights.cols()); }, layers,
        out);
    double total = 0;
    for (Index first = start; first < start + samples; first += inputs_in_a_block(layers)) {
        const Index count = std::min(inputs_in_a_block(layers), start + samples - first);
        now_.compute(layers, activation_, batch.x.middleRows(first, count), stop_);
        outputs_.noalias() = now_.hidden.back().transpose() * layers.top;
        outputs_ *= scale;
        if (batch.offset.size() > 0) outputs_ -= batch.offset.middleRows(first, count);
        if (layers.intercept.size() > 0) outputs_.rowwise() += layers.intercept;
        total += loss.value(outputs_, batch.y.middleRows(first, count));
        loss.differentiate(outputs_, batch.y.middleRows(first, count));
        outputs_ /= static_cast<double>(n) / loss.descent_factor;
        if (layers.intercept.size() > 0) out.intercept += outputs_.colwise().sum();
        backward(layers, batch.x.middleRows(first, count), out);
    }
    return total;
}

// Each layer's `inner` becomes the derivative with respect to it.
void LayerPass::backward(const Layers& layers, const Eigen::Ref<const Points>& x, Layers& out) {
    out.top.noalias() += now_.hidden.back() * outputs_;
    Matrix& last = now_.inner.back();
    activation_.slopes(last);
    if (layers.top.cols() == 1) {
        for (Index k = 0; k < x.rows(); ++k) last.col(k).array() *= outputs_(k, 0) * layers.top.col(0).array();
    } else {
        pull_.noalias() = layers.top * outputs_.transpose();
        last.array() *= pull_.array();
    }
    for (std::size_t k = layers.middle.size(); k-- > 0;) {
        throw_if_stopped(stop_);
        const Matrix& above = now_.inner[k + 1];
        if (!layers.biases.empty()) out.biases[k] += above.rowwise().sum();
        out.middle[k].noalias() += layers.between * above * now_.hidden[k].transpose();
        pull_.noalias() = layers.between * layers.middle[k].transpose() * above;
        activation_.slopes(now_.inner[k]);
        now_.inner[k].array() *= pull_.array();
    }
    out.neurons.noalias() += now_.inner.front() * x;
}

double LayerPass::gradient_f32(const Layers& layers, const Batch& batch, Index start, Index samples, double scale,
                               Layers& out) const {
    const Eigen::MatrixXf neurons = layers.neurons.cast<float>();
    const Eigen::VectorXf top = layers.top.cast<float>();
    Eigen::MatrixXf pulls = Eigen::MatrixXf::Zero(neurons.rows(), neurons.cols());
    Eigen::VectorXf top_pulls = Eigen::VectorXf::Zero(top.size());
    Eigen::MatrixXf x;
    Eigen::MatrixXf hidden;
    Eigen::MatrixXf slopes;
    double squares = 0;
    for (Index first = start; first < start + samples; first += inputs_in_a_block(layers)) {
        throw_if_stopped(stop_);
        const Index count = std::min(inputs_in_a_block(layers), start + samples - first);
        x = batch.x.middleRows(first, count).transpose().cast<float>();
        hidden.noalias() = neurons * x;
        slopes.resizeLike(hidden);
        activation_.single_precision(hidden.data(), slopes.data(), hidden.size());
        const Vector residuals =
            scale * (hidden.transpose() * top).cast<double>() - batch.y.col(0).segment(first, count);
        squares += residuals.squaredNorm();
        const Eigen::VectorXf pushes = residuals.cast<float>();
        top_pulls.noalias() += hidden * pushes;
        x = x * pushes.asDiagonal();
        pulls.noalias() += slopes * x.transpose();
    }
    const auto n = static_cast<double>(batch.x.rows());
    out.neurons = (layers.top.col(0) / n).asDiagonal() * pulls.cast<double>();
    out.top = top_pulls.cast<double>() / n;
    return squares;
}

}  // namespace descent
