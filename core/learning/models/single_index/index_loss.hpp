// The single-index network's mean squared error on a sample, and its gradients.
#pragma once

#include <memory>

#include "core/learning/models/single_index/index_network.hpp"

namespace descent {

/// Without the ridge term, and before the projection onto the sphere.
struct IndexGradient {
    double loss = 0;
    Vector direction;
    Vector c;
    Vector biases;
};

/// The network sees `input_scale` times the rows of x.
struct IndexSample {
    const Points& x;
    double input_scale;
    Vector y;
};

class IndexLoss {
public:
    virtual ~IndexLoss() = default;
    virtual void evaluate(const IndexState& state, IndexGradient& out) = 0;
    /// For a loss on samples: takes as many others, which have the same scale, in their place.
    virtual void take(const Points& /*x*/, const Matrix& /*y*/) {}
};

/// Any smoothing, straight from the formula: O(n·(d + p)) a step. It keeps a reference to the sample's x.
std::unique_ptr<IndexLoss> plain_loss(const IndexSample& sample, const std::stop_token& stop = {});

/// The ReLU, piece by piece: O(n·d + p) a step.
std::unique_ptr<IndexLoss> piecewise_loss(const IndexSample& sample, const std::stop_token& stop = {});

/// A link that is given, so that only the direction has a gradient. It is interpolated on a fine grid.
std::unique_ptr<IndexLoss> known_link_loss(const IndexSample& sample, const std::function<Vector(const Vector&)>& link,
                                           const std::stop_token& stop = {});

}  // namespace descent
