// Estimates the power by degree of a truth that depends on several coordinates of the sphere.
#pragma once

#include <stop_token>

#include "core/tasks/formula/ground_truth.hpp"

namespace descent {

struct PowerEstimate {
    std::vector<double> power;
    double standard_error = 0;
};

/// The mean of f(x)·f(z) over pairs at angle φ is Σ w_l·P_l(cos φ). The values of f along one random great circle give
/// an estimate of that mean at every angle, and the powers w_l ≥ 0 are fitted to it. The cost does not depend on the
/// number of harmonics, which is huge in high dimension.
///
/// For a truth in a few coordinates, the powers up to degree 12 are usually within 0.2% of the null risk. The error in
/// one degree can be 0.5% if high degrees have much power, as for sin(6*(x1+x2)) at d = 10, and 2% above degree 16, as
/// for sign(x1+x2).
PowerEstimate estimate_degree_power(const GroundTruth& truth, int highest_degree, const std::stop_token& stop);

/// A rough version with only 256 circles, for a function that is expensive to evaluate, such as a fit's residual.
std::vector<double> rough_degree_power(const std::function<Vector(const Points&)>& f, int d, int highest_degree);

}  // namespace descent
