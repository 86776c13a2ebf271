// A fused path for the two-layer network: plain descent on the squared loss, with one output and one sample a step.
#pragma once

#include "core/learning/models/network/layers.hpp"
#include "core/math/simd/simd.hpp"

namespace descent {

/// The steps are taken in stretches. A ReLU network takes a stretch in single precision if, in the previous one, a
/// typical step moved a weight by more than 3e-5, which is hundreds of times its rounding error.
class SampleDescent {
public:
    explicit SampleDescent(const Activation& activation) : activation_(activation) {}

    /// Takes at least one step from `step` on, but does not pass `until`. Returns how many it took.
    int advance(Layers& layers, Batches& batches, const simd::SampleRule& rule, int step, int until);

private:
    template <typename T>
    Index descend(Layers& layers, const Batch& pool, std::span<const Index> rows, const simd::SampleRule& rule);

    const Activation& activation_;
    bool single_precision_ = false;
    double squares_ = 0;  ///< The sum of this stretch's squared residuals.
};

}  // namespace descent
