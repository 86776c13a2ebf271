// The sum Σ a_j·σ(w_j·x) of a network with two trained layers, and its gradient.
#pragma once

#include <stop_token>

#include "core/kernels/activation.hpp"
#include "core/learning/losses/loss.hpp"
#include "core/learning/minimisers/batches.hpp"

namespace descent {

struct Layers {
    Points neurons;
    Matrix top;                    ///< A column for each output.
    Eigen::RowVectorXd intercept;  ///< Empty if there is none.
};

/// The forward and backward pass. It works through the samples in blocks that stay in the cache.
class LayerPass {
public:
    LayerPass(const Activation& activation, std::stop_token stop) : activation_(activation), stop_(std::move(stop)) {}

    /// Returns Σ a_j·σ(w_j·x), with a row for each input and a column for each output.
    Matrix sums(const Layers& layers, const Points& x);
    /// For the outputs scale·sums + intercept − offset on `samples` rows of the batch from `start` on: returns the sum
    /// of their losses, and sets `out` to their share of the gradient that descent follows. The gradients of the two
    /// layers are divided by `scale`.
    double gradient(const Layers& layers, const Batch& batch, const Loss& loss, Index start, Index samples,
                    double scale, Layers& out);
    /// The same in single precision. It needs the squared loss, one output, no offset, and an activation that has a
    /// single-precision form.
    double gradient_f32(const Layers& layers, const Batch& batch, Index start, Index samples, double scale,
                        Layers& out) const;
    /// The tangent kernel of sums/√p on these inputs. With several outputs it is an overestimate.
    Matrix kernel(const Layers& layers, const Points& x);

private:
    /// Sets `inner_` and `hidden_`, with a column for each input.
    void forward(const Layers& layers, const Eigen::Ref<const Points>& x);

    const Activation& activation_;
    std::stop_token stop_;
    Matrix inner_;
    Matrix hidden_;
    Matrix outputs_;
    Matrix pull_;
};

}  // namespace descent
