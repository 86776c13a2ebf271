// The optimisers' steps, each as one pass over the weights.
#pragma once

#include "core/math/simd/simd.hpp"

namespace descent::simd {

/// weights ← kept·weights − length·direction, where the direction follows from the gradient.
struct WeightStep {
    double* weights;
    const double* gradient;
    Size count;
    double kept;
    double length;
};

/// The direction is the gradient.
void plain_step(const WeightStep& step);

/// velocity ← momentum·velocity + gradient, which is then the direction.
void momentum_step(const WeightStep& step, double momentum, double* velocity);

/// mean ← β₁·mean + (1 − β₁)·gradient, and square ← β₂·square + (1 − β₂)·gradient². The direction is
/// mean_gain·mean/(√(square_gain·square) + ε).
struct Moments {
    double beta_1;
    double beta_2;
    double epsilon;
    double mean_gain;
    double square_gain;
    double* mean;
    double* square;
};
void moments_step(const WeightStep& step, const Moments& moments);

}  // namespace descent::simd
