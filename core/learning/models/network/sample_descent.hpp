// Plain descent of a two-layer network with one output, on one sample a step.
#pragma once

#include "core/learning/models/network/layers.hpp"
#include "core/math/simd/simd.hpp"

namespace descent {

/// The steps go in stretches. A ReLU network takes one in single precision if, in the one before, a step moved a weight
/// by hundreds of times its rounding.
class SampleDescent {
public:
    explicit SampleDescent(const Activation& activation) : activation_(activation) {}

    /// Goes on from that step, by at least one and at most to `until`. Returns how many it took.
    int advance(Layers& layers, Batches& batches, const simd::SampleRule& rule, int step, int until);

private:
    template <typename T>
    Index descend(Layers& layers, const Batch& pool, std::span<const Index> rows, const simd::SampleRule& rule);

    const Activation& activation_;
    bool single_precision_ = false;
    double squares_ = 0;  ///< Of this stretch's residuals.
};

}  // namespace descent
