// Closed forms for the test error and the least eigenvalue.
#pragma once

#include <optional>
#include <stop_token>

#include "core/learning/minimisers/step_rule.hpp"
#include "core/tasks/problem.hpp"

namespace descent {

/// The mean error of least-norm regression on p Gaussian features (Belkin, Hsu and Xu 2019). `seen` and `unseen` are
/// the squared norms of the coefficients inside and outside the model; Ju et al.'s Eq. 12 has none unseen.
/// Infinite for |p − n| ≤ 1, unless there is neither noise nor anything unseen.
double gaussian_feature_risk(double seen, double unseen, double noise_variance, double n, double p);
/// The same for regression on the problem's first p coordinates; none unless the inputs are Gaussian and the truth is
/// linear.
std::optional<double> gaussian_feature_risk(const Problem& problem, int p);

/// Online SGD without momentum on the first p coordinates, from zero.
struct OnlineDescent {
    int p;
    int batch;
    int steps;
    double step_size;
    StepRule rule;
};

/// Its exact mean error. The inputs must be Gaussian, with any decay. None unless the truth is linear. Throws Stopped.
std::optional<double> online_risk(const Problem& problem, const OnlineDescent& descent, const std::stop_token& stop);

/// Ju et al.'s Lemma 40: an upper bound on the least eigenvalue of HHᵀ/p. Empty for n < π(d − 1).
std::optional<double> least_eigenvalue_bound(double n, double d);

}  // namespace descent
