#include "core/learning/models/network/layers.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/errors.hpp"

namespace descent {
namespace {

Index inputs_in_a_block(const Layers& layers) {
    return std::clamp<Index>(16384 / layers.neurons.rows(), 48, 512);
}

}  // namespace

void LayerPass::forward(const Layers& layers, const Eigen::Ref<const Points>& x) {
    throw_if_stopped(stop_);
    inner_.noalias() = layers.neurons * x.transpose();
    hidden_ = inner_;
    activation_.values(hidden_);
}

Matrix LayerPass::sums(const Layers& layers, const Points& x) {
    Matrix out(x.rows(), layers.top.cols());
    for (Index first = 0; first < x.rows(); first += inputs_in_a_block(layers)) {
        const Index count = std::min(inputs_in_a_block(layers), x.rows() - first);
        forward(layers, x.middleRows(first, count));
        outputs_.noalias() = hidden_.transpose() * layers.top;
        out.middleRows(first, count) = outputs_;
    }
    return out;
}

double LayerPass::gradient(const Layers& layers, const Batch& batch, const Loss& loss, Index start, Index samples,
                           double scale, Layers& out) {
    const Index n = batch.x.rows();
    out.neurons.setZero(layers.neurons.rows(), layers.neurons.cols());
    out.top.setZero(layers.top.rows(), layers.top.cols());
    out.intercept.setZero(layers.intercept.size());
    double total = 0;
    for (Index first = start; first < start + samples; first += inputs_in_a_block(layers)) {
        const Index count = std::min(inputs_in_a_block(layers), start + samples - first);
        forward(layers, batch.x.middleRows(first, count));
        outputs_.noalias() = hidden_.transpose() * layers.top;
        outputs_ *= scale;
        if (batch.offset.size() > 0) outputs_ -= batch.offset.middleRows(first, count);
        if (layers.intercept.size() > 0) outputs_.rowwise() += layers.intercept;
        total += loss.value(outputs_, batch.y.middleRows(first, count));
        loss.differentiate(outputs_, batch.y.middleRows(first, count));
        outputs_ /= static_cast<double>(n) / loss.descent_factor;
        if (layers.intercept.size() > 0) out.intercept += outputs_.colwise().sum();
        out.top.noalias() += hidden_ * outputs_;
        activation_.slopes(inner_);
        if (layers.top.cols() == 1) {
            for (Index k = 0; k < count; ++k) inner_.col(k).array() *= outputs_(k, 0) * layers.top.col(0).array();
        } else {
            pull_.noalias() = layers.top * outputs_.transpose();
            inner_.array() *= pull_.array();
        }
        out.neurons.noalias() += inner_ * batch.x.middleRows(first, count);
    }
    return total;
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

Matrix LayerPass::kernel(const Layers& layers, const Points& x) {
    const auto p = static_cast<double>(layers.top.rows());
    // All outputs send gradients to the same neurons, but these add up less and less coherently as the layer widens.
    const double shared = std::min(1.0, 1 / std::sqrt(static_cast<double>(layers.top.cols())) + 1 / std::sqrt(p));
    forward(layers, x);
    activation_.slopes(inner_);
    inner_ = (shared * layers.top.rowwise().norm()).asDiagonal() * inner_;
    return (hidden_.transpose() * hidden_ + (inner_.transpose() * inner_).cwiseProduct(x * x.transpose())) / p;
}

}  // namespace descent
