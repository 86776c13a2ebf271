// The weights of a network of any depth, and what its neurons receive and give.
#pragma once

#include <tuple>

#include "core/kernels/activation.hpp"
#include "core/learning/losses/loss.hpp"
#include "core/learning/minimisers/batches.hpp"

namespace descent {

/// The network's "sums" are top·σ(… σ(between·middle·σ(neurons·x) + biases)), without the intercept.
struct Layers {
    /// The first hidden layer. Its biases are the weights on a constant input.
    Points neurons;
    Matrix top;                    ///< A column for each output.
    Eigen::RowVectorXd intercept;  ///< Empty if there is none.
    /// The other hidden layers, with a row for each neuron.
    std::vector<Matrix> middle;
    std::vector<Vector> biases;  ///< One for each middle layer, or none at all.
    double between = 1;          ///< The factor on each middle layer's weights.

    /// All weights in the order of `for_each_part`.
    [[nodiscard]] Vector flattened() const;
    /// A network of the same shape, with these weights.
    [[nodiscard]] Layers with_weights(const Vector& weights) const;
};

enum class LayerPart { first, middle, biases, top, intercept };

/// Calls visit(part, weights…) for each matrix or vector of these networks, which must have the same shape.
template <typename Visit, typename... Networks>
void for_each_part(const Visit& visit, Networks&... networks) {
    const Layers& shape = std::get<0>(std::tie(networks...));
    visit(LayerPart::first, networks.neurons...);
    for (std::size_t k = 0; k < shape.middle.size(); ++k) visit(LayerPart::middle, networks.middle[k]...);
    for (std::size_t k = 0; k < shape.biases.size(); ++k) visit(LayerPart::biases, networks.biases[k]...);
    visit(LayerPart::top, networks.top...);
    if (shape.intercept.size() > 0) visit(LayerPart::intercept, networks.intercept...);
}

/// Which layers are trained.
struct TrainedLayers {
    bool hidden = true;
    bool output = true;

    [[nodiscard]] bool contains(LayerPart part) const {
        return part == LayerPart::top || part == LayerPart::intercept ? output : hidden;
    }
};

/// What each hidden layer's neurons receive and give, with a column for each input. LayerPass is the faster
/// forward pass, but it does not keep the neurons' inputs, which the Hessian needs.
struct Activities {
    /// Throws Stopped.
    void compute(const Layers& layers, const Activation& activation, const Eigen::Ref<const Points>& x,
                 const std::stop_token& stop);

    std::vector<Matrix> inner;
    std::vector<Matrix> hidden;
};

/// How many inputs pass through the network at once, so that their activities stay in the cache.
Index inputs_in_a_block(const Layers& layers);

}  // namespace descent
