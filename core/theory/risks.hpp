// Closed forms and predictions for the test error.
#pragma once

#include <cstdint>
#include <optional>
#include <stop_token>
#include <vector>

#include "core/models/options.hpp"

namespace descent {

/// The mean error of least-norm regression on p Gaussian features (Belkin, Hsu and Xu 2019). `seen` and `unseen` are
/// the squared norms of the coefficients inside and outside the model; paper A's Eq. 12 has none unseen.
/// Infinite for |p − n| ≤ 1.
double gaussian_feature_risk(double seen, double unseen, double noise_variance, double n, double p);
/// Empty unless the model is `linear` with least ℓ2 norm, the inputs Gaussian and the truth linear.
std::optional<double> gaussian_feature_risk(const FitOptions& options);

/// The infinitely wide NTK's mean error, as Canatar, Bordelon and Pehlevan (2021) approximate it. Sphere only.
double predicted_kernel_risk(const FitOptions& options, const std::stop_token& stop = {});

/// Paper A's Lemma 40: an upper bound on the least eigenvalue of HHᵀ/p. Empty for n < π(d − 1).
std::optional<double> least_eigenvalue_bound(double n, double d);

/// Paper B's landscape at the given correlations. It needs Gaussian inputs and a truth in u.
struct Landscape {
    std::vector<double> own;    ///< L̄(m), for the features of this run.
    std::vector<double> ideal;  ///< ‖f‖² + σ² − Σ α_j²·m^2j (Theorem 5.3).
};
bool has_landscape(const FitOptions& options);
Landscape population_landscape(const FitOptions& options, std::uint64_t seed, int run, const std::vector<double>& m,
                               const std::stop_token& stop = {});

/// Section 4: ‖(I − P̂_λ)f‖², what this run's features miss of the link at the ridge that ends the training.
double approximation_error(const FitOptions& options, std::uint64_t seed, int run);

}  // namespace descent
