// A network's forward and backward pass, in double or single precision.
#pragma once

#include "core/learning/models/network/layers.hpp"
#include "core/math/simd/aligned.hpp"

namespace descent {

/// A copy of a network's weights in the precision T, laid out for simd::multiply_layer.
template <typename T>
struct PackedLayers {
    /// `layers` must outlive the passes that use this copy. Without `for_gradients`, it serves the forward pass only.
    void pack(const Layers& layers, bool for_gradients);

    struct Hidden {
        simd::Aligned<T> weights;
        simd::Aligned<T> biases;      ///< Empty if there are none.
        simd::Aligned<T> transposed;  ///< The weights for the backward pass, which the first layer does not need.
    };

    const Layers* source = nullptr;
    std::vector<Hidden> hidden;
    simd::Aligned<T> top;
    simd::Aligned<T> top_transposed;  ///< Only for several outputs.
};

/// Sums over the samples of a pass.
struct PassTotals {
    double loss = 0;
    double square_sums = 0;  ///< Of the network's sums, before they are scaled.
};

/// Multiplies matrices on blocks of samples that stay in the cache, and skips a ReLU's zeros. A gradient costs
/// O(batch·p·(d + depth·p + outputs)).
template <typename T>
class LayerPass {
public:
    LayerPass(const Activation& activation, std::stop_token stop) : activation_(activation), stop_(std::move(stop)) {}

    /// Returns the sums, with a row for each input and a column for each output.
    Matrix sums(const Layers& layers, const Points& x);

    /// For the outputs scale·sums + intercept − offset on `samples` rows of the batch from `start` on: sets `out` to
    /// their share of the gradient that descent follows. All gradients but the intercept's are divided by `scale`.
    PassTotals gradient(const PackedLayers<T>& weights, const Batch& batch, const Loss& loss, Index start,
                        Index samples, double scale, Layers& out);

private:
    /// What one hidden layer gives on a block of inputs, with a column for each.
    struct Signals {
        simd::Aligned<T> values;
        simd::Aligned<T> slopes;  ///< Empty for the ReLU, whose values show its slopes.
    };

    /// Sets `inputs_`, `signals_` and `outputs_`, the sums.
    void forward(const PackedLayers<T>& weights, const Eigen::Ref<const Points>& x, bool for_gradients);
    void activate(Signals& signals, Index size, bool for_gradients);
    /// Passes `outputs_`, now the derivatives with respect to the outputs, back through the layers.
    void backward(const PackedLayers<T>& weights, bool adds, Layers& out);

    const Activation& activation_;
    std::stop_token stop_;
    simd::Aligned<T> inputs_;
    std::vector<Signals> signals_;
    Matrix outputs_;
    // Scratch memory.
    simd::Aligned<T> padded_outputs_;
    simd::Aligned<T> pulls_;
    Matrix activated_;
};

}  // namespace descent
