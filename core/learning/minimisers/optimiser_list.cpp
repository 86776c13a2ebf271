// The list of optimisers, and gradient descent.
#include "core/base/parts.hpp"
#include "core/learning/minimisers/optimiser.hpp"

namespace descent {
namespace {

UpdateRule start_descent(Index weights, double momentum) {
    if (momentum == 0) return [](const Eigen::Ref<Eigen::ArrayXd>& /*gradient*/) {};
    // Without the tiny constant, the velocity of a neuron that is never active would become subnormal, which is slow.
    return [momentum, velocity = Eigen::ArrayXd::Zero(weights).eval()](Eigen::Ref<Eigen::ArrayXd> gradient) mutable {
        velocity = momentum * velocity + gradient + 1e-200;
        gradient = velocity;
    };
}

}  // namespace

const std::vector<Optimiser>& optimisers() {
    static const std::vector<Optimiser> list = {
        {"gd", "Gradient descent", "Each step follows the gradient itself.", "plain descent", start_descent},
        DESCENT_PART(Optimiser, adam_optimiser),
    };
    return list;
}

}  // namespace descent
