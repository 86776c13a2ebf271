// The gamma function, and the normal and chi-square distributions.
#pragma once

namespace descent {

/// Like std::lgamma, but thread-safe.
double log_gamma(double x);

double normal_density(double z);
/// Returns P(Z > z) for a standard normal Z.
double normal_tail(double z);

double normal_quantile(double probability);
/// Returns 0 if there are no degrees of freedom.
double chi_square_quantile(double probability, int degrees_of_freedom);

}  // namespace descent
