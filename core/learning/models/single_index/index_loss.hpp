// The single-index network's mean loss on a sample, and its gradients.
#pragma once

#include <memory>

#include "core/learning/losses/loss.hpp"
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
    /// Only `plain_loss` takes another than the squared loss.
    const Loss& loss = losses().front();
};

class IndexLoss {
public:
    virtual ~IndexLoss() = default;
    virtual void evaluate(const IndexState& state, IndexGradient& out) = 0;
    /// For a loss on samples: replaces them by the same number of others, such as the next batch.
    virtual void take(const Points& /*x*/, const Matrix& /*y*/) {}
};

/// Computed directly from the formula, for any loss and smoothing, in O(n·(d + p)). It keeps a reference to the
/// sample's x.
std::unique_ptr<IndexLoss> plain_loss(const IndexSample& sample, const std::stop_token& stop = {});

/// A fused path for the ReLU and the squared loss. It uses the network's linear pieces, and costs O(n·d + p). It
/// holds the samples in single precision.
std::unique_ptr<IndexLoss> piecewise_loss(const IndexSample& sample, const std::stop_token& stop = {});

/// A link that is given, so that only the direction has a gradient. It is interpolated linearly between 4097 points of
/// [−8, 8], and the samples are held in single precision.
std::unique_ptr<IndexLoss> known_link_loss(const IndexSample& sample, const std::function<Vector(const Vector&)>& link,
                                           const std::stop_token& stop = {});

}  // namespace descent
