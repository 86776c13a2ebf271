// The sum Σ a_j·σ(w_j·x) of a network with two trained layers, its gradient, and the ways to follow that.
#pragma once

#include <stop_token>

#include "core/kernels/activation.hpp"
#include "core/learning/minimisers/batches.hpp"

namespace descent {

struct Layers {
    Points neurons;
    Matrix top;  ///< A column for each output.
};

/// It works through the samples in blocks that stay in the cache.
class LayerPass {
public:
    LayerPass(const Activation& activation, std::stop_token stop) : activation_(activation), stop_(std::move(stop)) {}

    /// A row for each input.
    Matrix sums(const Layers& layers, const Points& x);
    /// With residuals r = scale·sums − y on some samples from `start` on: returns the sum of ‖r‖², and sets `out` to
    /// that of r·∂sums over the batch's size.
    double gradient(const Layers& layers, const Batch& batch, Index start, Index samples, double scale, Layers& out);
    /// The same in single precision, for one output and an activation that has a rough form.
    double gradient_f32(const Layers& layers, const Batch& batch, Index start, Index samples, double scale,
                        Layers& out) const;
    /// The tangent kernel of sums/√p on these inputs. With several outputs it is an estimate from above.
    Matrix kernel(const Layers& layers, const Points& x);

private:
    /// Sets `inner_` and `hidden_`, with a column for each input.
    void forward(const Layers& layers, const Eigen::Ref<const Points>& x);

    const Activation& activation_;
    std::stop_token stop_;
    Matrix inner_;
    Matrix hidden_;
    Matrix residuals_;
    Matrix pull_;
};

/// Kingma and Ba's running moments, with their constants.
class Adam {
public:
    /// Turns a gradient into the direction of the next step.
    void rescale(Layers& gradient);

private:
    Layers mean_;
    Layers square_;
    double mean_memory_ = 1;
    double square_memory_ = 1;
};

}  // namespace descent
