#include "core/learning/models/network/layers.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/errors.hpp"
#include "core/math/linear_algebra/products.hpp"

namespace descent {

Vector Layers::flattened() const {
    Index size = 0;
    for_each_part([&](LayerPart /*part*/, const auto& weights) { size += weights.size(); }, *this);
    Vector out(size);
    double* next = out.data();
    for_each_part(
        [&](LayerPart /*part*/, const auto& weights) { next = std::copy_n(weights.data(), weights.size(), next); },
        *this);
    return out;
}

Layers Layers::with_weights(const Vector& weights) const {
    Layers out = *this;
    const double* next = weights.data();
    for_each_part([&](LayerPart /*part*/,
                      auto& own) { std::copy_n(std::exchange(next, next + own.size()), own.size(), own.data()); },
                  out);
    return out;
}

void Activities::compute(const Layers& layers, const Activation& activation, const Eigen::Ref<const Points>& x,
                         const std::stop_token& stop) {
    inner.resize(layers.middle.size() + 1);
    hidden.resize(inner.size());
    inner[0] = product(layers.neurons, x.transpose());
    for (std::size_t k = 0;; ++k) {
        throw_if_stopped(stop);
        hidden[k] = inner[k];
        activation.values(hidden[k]);
        if (k == layers.middle.size()) return;
        inner[k + 1] = layers.between * product(layers.middle[k], hidden[k]);
        if (!layers.biases.empty()) inner[k + 1].colwise() += layers.biases[k];
    }
}

// Each block reads all weights of the middle layers, so deep networks get larger blocks. Very wide ones do not, since a
// job cannot stop within a block.
Index inputs_in_a_block(const Layers& layers) {
    const Index p = layers.neurons.rows();
    return std::clamp<Index>(16384 / p, layers.middle.empty() || p > 1024 ? 48 : 128, 512);
}

}  // namespace descent
