// The hidden layer of the model `network`: ReLU neurons that are trained on the full batch, under fixed top weights.
#pragma once

#include <functional>
#include <memory>
#include <stop_token>
#include <utility>

#include "core/math/matrix.hpp"

namespace descent {

class BottomLayer {
public:
    /// Moves the neurons against this gradient.
    using Move = std::function<void(Points& neurons, Points& gradient)>;

    BottomLayer(Points x, Points neurons, Vector top)
        : x_(std::move(x)), neurons_(std::move(neurons)), top_(std::move(top)) {}
    virtual ~BottomLayer() = default;
    /// Takes a whole gradient step: v_j −= top_j · Σ pull_i·x_i, over the samples on which neuron j is active. Returns
    /// the new outputs on the training inputs.
    virtual Vector step(const Vector& pull) = 0;
    [[nodiscard]] virtual Points neurons() const { return neurons_; }
    [[nodiscard]] const Vector& top() const { return top_; }

protected:
    Points x_;
    Points neurons_;
    Vector top_;
};

/// Works on bit masks, in O(n·p·d) a step. If `move` is empty, the gradient is subtracted.
std::unique_ptr<BottomLayer> masked_layer(const Points& x, const Points& neurons, const Vector& top,
                                          BottomLayer::Move move, std::stop_token stop);
/// For plain descent on inputs with two coordinates, in O(n + p) a step. The top weights must all have the same size.
std::unique_ptr<BottomLayer> planar_layer(const Points& x, const Points& neurons, const Vector& top);

}  // namespace descent
