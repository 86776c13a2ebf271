// Closed forms and predictions for the test error.
#pragma once

#include <optional>
#include <stop_token>

#include "core/data/problem.hpp"
#include "core/kernels/kernel.hpp"

namespace descent {

/// The mean error of least-norm regression on p Gaussian features (Belkin, Hsu and Xu 2019). `seen` and `unseen` are
/// the squared norms of the coefficients inside and outside the model; paper A's Eq. 12 has none unseen.
/// Infinite for |p − n| ≤ 1, unless there is neither noise nor anything unseen.
double gaussian_feature_risk(double seen, double unseen, double noise_variance, double n, double p);
/// On the first p coordinates. Empty unless the inputs are Gaussian and the truth linear.
std::optional<double> gaussian_feature_risk(const Problem& problem, int p);

/// The mean error of kernel regression, as Canatar, Bordelon and Pehlevan (2021) approximate it. Sphere only.
double predicted_kernel_risk(const Problem& problem, const Kernel& kernel, double ridge,
                             const std::stop_token& stop = {});

/// Paper A's Lemma 40: an upper bound on the least eigenvalue of HHᵀ/p. Empty for n < π(d − 1).
std::optional<double> least_eigenvalue_bound(double n, double d);

}  // namespace descent
