// A network's tangent kernel, and the Hessian of its loss.
#pragma once

#include "core/learning/models/network/layers.hpp"

namespace descent {

class LayerCurvature {
public:
    /// Only the trained layers count.
    LayerCurvature(const Activation& activation, TrainedLayers trained, std::stop_token stop)
        : activation_(activation), trained_(trained), stop_(std::move(stop)) {}

    /// The tangent kernel of the sums on these inputs. With several outputs it is the mean of their kernels.
    Matrix kernel(const Layers& layers, const Points& x);
    /// For the automatic step. With one output it equals `kernel`; with several it is a quick overestimate.
    Matrix bounding_kernel(const Layers& layers, const Points& x);
    /// The largest eigenvalue of the Hessian of what descent follows, for the outputs scale·sums + intercept − offset.
    /// It is in the units of a step that moves all weights but the intercept by `rate` times their gradient.
    double sharpness(const Layers& layers, const Batch& batch, const Loss& loss, double scale, double rate);

private:
    /// Sets `now_` and `slopes_`.
    void forward(const Layers& layers, const Eigen::Ref<const Points>& x);
    /// The kernel of the sum with these top weights, on the inputs of the last `forward`.
    [[nodiscard]] Matrix kernel_with(const Layers& layers, const Points& x, const Vector& top) const;
    /// The change of each hidden layer's activities as the weights move along `move`.
    [[nodiscard]] Activities changes(const Layers& layers, const Layers& move, const Eigen::Ref<const Points>& x) const;
    /// Adds the share of these inputs in the Hessian times `move`.
    void add_product(const Layers& layers, const Layers& move, const Batch& block, const Loss& loss, double scale,
                     Layers& out);
    [[nodiscard]] Matrix second_derivatives(const Matrix& inner) const;

    const Activation& activation_;
    TrainedLayers trained_;
    std::stop_token stop_;
    Activities now_;
    std::vector<Matrix> slopes_;
};

}  // namespace descent
