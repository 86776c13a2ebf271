// The list of optimisers, and gradient descent.
#include "core/base/parts.hpp"
#include "core/learning/minimisers/optimiser.hpp"

namespace descent {
namespace {

UpdateRule start_descent(Index weights, double momentum) {
    if (momentum == 0) return simd::plain_step;
    return [momentum, velocity = Vector::Zero(weights).eval()](const simd::WeightStep& step) mutable {
        simd::momentum_step(step, momentum, velocity.data());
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
