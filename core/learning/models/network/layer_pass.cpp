#include "core/learning/models/network/layer_pass.hpp"

#include <algorithm>

#include "core/base/errors.hpp"
#include "core/math/linear_algebra/products.hpp"
#include "core/math/simd/layer_simd.hpp"

namespace descent {
namespace {

/// Makes room for a matrix in the layout of simd::multiply_layer. New entries are zero.
template <typename T>
T* room_for(simd::Aligned<T>& storage, Index rows, Index columns) {
    const Index size = simd::column_step<T>(rows) * columns;
    if (std::ssize(storage) < size) storage.resize(size);
    return storage.data();
}

template <typename T>
void pack_into(simd::Aligned<T>& storage, const Factor& weights, double factor = 1) {
    simd::pack(simd::Packing<T>{weights.entries, weights.rows, weights.columns, factor,
                                room_for(storage, weights.rows, weights.columns)});
}

}  // namespace

template <typename T>
void PackedLayers<T>::pack(const Layers& layers, bool for_gradients) {
    source = &layers;
    hidden.resize(layers.middle.size() + 1);
    pack_into(hidden[0].weights, layers.neurons);
    for (std::size_t k = 0; k < layers.middle.size(); ++k) {
        Hidden& layer = hidden[k + 1];
        pack_into(layer.weights, layers.middle[k], layers.between);
        if (for_gradients) pack_into(layer.transposed, layers.middle[k].transpose(), layers.between);
        if (!layers.biases.empty()) pack_into(layer.biases, layers.biases[k]);
    }
    pack_into(top, layers.top);
    if (layers.top.cols() > 1) pack_into(top_transposed, layers.top.transpose());
}

template <typename T>
void LayerPass<T>::activate(Signals& signals, Index size, bool for_gradients) {
    if (for_gradients || activation_.single_precision != nullptr) signals.slopes.resize(signals.values.size());
    if constexpr (std::is_same_v<T, float>) {
        if (activation_.single_precision != nullptr)
            return activation_.single_precision(signals.values.data(), signals.slopes.data(), size);
    }
    const auto apply = [&](void (*function)(Matrix&), simd::Aligned<T>& out) {
        function(activated_ = Eigen::VectorX<T>::Map(signals.values.data(), size).template cast<double>());
        Eigen::VectorX<T>::Map(out.data(), size) = activated_.cast<T>();
    };
    if (for_gradients) apply(activation_.slopes, signals.slopes);
    apply(activation_.values, signals.values);
}

template <typename T>
void LayerPass<T>::forward(const PackedLayers<T>& weights, const Eigen::Ref<const Points>& x, bool for_gradients) {
    const Index p = weights.source->top.rows();
    const Index outputs = weights.source->top.cols();
    const Index count = x.rows();
    T* const inputs = room_for(inputs_, x.cols(), count);
    for (Index j = 0; j < count; ++j) {
        Eigen::RowVectorX<T>::Map(inputs + j * simd::column_step<T>(x.cols()), x.cols()) = x.row(j).cast<T>();
    }
    // Each product has the last one's result as its second factor.
    simd::LayerProduct<T> product{.packed = true, .b_term_step = 1, .rows = x.cols(), .columns = count, .out = inputs};
    const auto multiply = [&](const simd::Aligned<T>& by, Index rows, simd::Aligned<T>& out) {
        throw_if_stopped(stop_);
        product.a = by.data();
        product.depth = std::exchange(product.rows, rows);
        product.b = std::exchange(product.out, room_for(out, rows, count));
        product.b_column_step = simd::column_step<T>(product.depth);
        simd::multiply_layer(product);
        product.many_zeros = activation_.rectifier;
    };
    signals_.resize(weights.hidden.size());
    product.finish = activation_.rectifier ? simd::Finish::rectify : simd::Finish::store;
    for (std::size_t k = 0; k < signals_.size(); ++k) {
        product.with = weights.hidden[k].biases.empty() ? nullptr : weights.hidden[k].biases.data();
        multiply(weights.hidden[k].weights, p, signals_[k].values);
        if (!activation_.rectifier) activate(signals_[k], simd::column_step<T>(p) * count, for_gradients);
    }
    outputs_.resize(count, outputs);
    if (outputs == 1) return simd::column_dots(weights.top.data(), product.out, p, count, outputs_.data());
    product.finish = simd::Finish::store;
    product.with = nullptr;
    multiply(weights.top_transposed, outputs, padded_outputs_);
    outputs_ = Eigen::MatrixX<T>::Map(product.out, simd::column_step<T>(outputs), count)
                   .topRows(outputs)
                   .transpose()
                   .template cast<double>();
}

template <typename T>
Matrix LayerPass<T>::sums(const Layers& layers, const Points& x) {
    PackedLayers<T> weights;
    weights.pack(layers, false);
    Matrix out(x.rows(), layers.top.cols());
    for (Index first = 0; first < x.rows(); first += inputs_in_a_block(layers)) {
        const Index count = std::min(inputs_in_a_block(layers), x.rows() - first);
        forward(weights, x.middleRows(first, count), false);
        out.middleRows(first, count) = outputs_;
    }
    return out;
}

template <typename T>
PassTotals LayerPass<T>::gradient(const PackedLayers<T>& weights, const Batch& batch, const Loss& loss, Index start,
                                  Index samples, double scale, Layers& out) {
    const Layers& layers = *weights.source;
    out.middle.resize(layers.middle.size());
    out.biases.resize(layers.biases.size());
    for_each_part([](LayerPart /*part*/, const auto& own, auto& sum) { sum.resizeLike(own); }, layers, out);
    out.intercept.setZero();
    PassTotals totals;
    for (Index first = start; first < start + samples; first += inputs_in_a_block(layers)) {
        const Index count = std::min(inputs_in_a_block(layers), start + samples - first);
        forward(weights, batch.x.middleRows(first, count), true);
        totals.square_sums += outputs_.squaredNorm();
        outputs_ *= scale;
        if (batch.offset.size() > 0) outputs_ -= batch.offset.middleRows(first, count);
        if (layers.intercept.size() > 0) outputs_.rowwise() += layers.intercept;
        totals.loss += loss.value(outputs_, batch.y.middleRows(first, count));
        loss.differentiate(outputs_, batch.y.middleRows(first, count));
        outputs_ *= loss.descent_factor / static_cast<double>(batch.x.rows());
        if (layers.intercept.size() > 0) out.intercept += outputs_.colwise().sum();
        backward(weights, first > start, out);
    }
    return totals;
}

// Each layer's values are replaced by the derivatives with respect to its neurons' inputs, once they have been used.
template <typename T>
void LayerPass<T>::backward(const PackedLayers<T>& weights, bool adds, Layers& out) {
    const Index p = out.top.rows();
    const Index step = simd::column_step<T>(p);
    const Index count = outputs_.rows();
    // Single precision has a narrow range, so the derivatives are passed back in units of the largest.
    const double unit = std::is_same_v<T, float> ? outputs_.cwiseAbs().maxCoeff() + 1e-300 : 1;
    pack_into(pulls_, Vector::Map(outputs_.data(), outputs_.size()), 1 / unit);

    // The second factor of a product. Its entry (term, column) is at data + term·term_step + column·column_step.
    struct Terms {
        const T* data;
        Index term_step;
        Index column_step;
        bool many_zeros = false;
    };
    const auto multiply = [&](const Terms& b, simd::LayerProduct<T> product) {
        product.b = b.data;
        product.b_term_step = b.term_step;
        product.b_column_step = b.column_step;
        product.many_zeros = b.many_zeros;
        simd::multiply_layer(product);
    };
    const auto sum_over_samples = [&](const T* a, Index rows, const Terms& b, double factor, auto& gradient) {
        multiply(b, {.a = a,
                     .rows = rows,
                     .depth = count,
                     .columns = gradient.size() / rows,
                     .finish = adds ? simd::Finish::add_to_gradient : simd::Finish::replace_gradient,
                     .gradient = gradient.data(),
                     .factor = unit * factor});
    };
    const bool rectifier = activation_.rectifier;
    const auto pass_back = [&](const simd::Aligned<T>& by, Index depth, const Terms& from, Signals& to) {
        throw_if_stopped(stop_);
        multiply(from, {.a = by.data(),
                        .packed = true,
                        .rows = p,
                        .depth = depth,
                        .columns = count,
                        .finish = rectifier ? simd::Finish::where_positive : simd::Finish::times,
                        .with = rectifier ? to.values.data() : to.slopes.data(),
                        .out = to.values.data()});
    };
    const auto transposed = [&](const Signals& layer) { return Terms{layer.values.data(), step, 1, rectifier}; };

    sum_over_samples(signals_.back().values.data(), p, {pulls_.data(), 1, count}, 1, out.top);
    pass_back(weights.top, out.top.cols(), {pulls_.data(), count, 1}, signals_.back());
    for (std::size_t k = out.middle.size(); k > 0; --k) {
        const T* above = signals_[k].values.data();
        constexpr T one = 1;
        if (!out.biases.empty()) sum_over_samples(above, p, {&one, 0, 0}, 1, out.biases[k - 1]);
        sum_over_samples(above, p, transposed(signals_[k - 1]), weights.source->between, out.middle[k - 1]);
        pass_back(weights.hidden[k].transposed, p, {above, 1, step, rectifier}, signals_[k - 1]);
    }
    // The first layer is stored with a row for each neuron, so its gradient is summed as the transpose.
    sum_over_samples(inputs_.data(), out.neurons.cols(), transposed(signals_.front()), 1, out.neurons);
}

template struct PackedLayers<double>;
template struct PackedLayers<float>;
template class LayerPass<double>;
template class LayerPass<float>;

}  // namespace descent
