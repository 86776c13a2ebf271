// Estimates the power by degree of a truth that depends on several coordinates of the sphere.
#pragma once

#include <stop_token>

#include "core/tasks/formula/ground_truth.hpp"

namespace descent {

struct PowerEstimate {
    std::vector<double> power;
    double standard_error = 0;
};

/// The mean of f(x)·f(z) over pairs at angle φ is Σ w_l·P_l(cos φ). Along a random great circle one set of values
/// gives that mean at every angle; the powers w_l ≥ 0 are then fitted to it. The cost is free of the number of
/// harmonics, which in high dimension is astronomical.
PowerEstimate estimate_degree_power(const GroundTruth& truth, int highest_degree, const std::stop_token& stop);

/// A rough version for a function that is dear to evaluate, such as a fit's residual: 256 circles.
std::vector<double> rough_degree_power(const std::function<Vector(const Points&)>& f, int d, int highest_degree);

}  // namespace descent
