// The kernel of the infinitely wide NTK, which both a model and Definition 1's truths are made of.
#pragma once

#include <memory>
#include <vector>

namespace descent {

/// cos(angle)·(π − angle)/2π, for unit vectors.
double ntk_kernel(double angle);

/// λ_l = E[k(x₁)·P_l(x₁)] on the sphere of R^d, for l = 0 … highest_degree.
std::shared_ptr<const std::vector<double>> ntk_eigenvalues(int d, bool bias, int highest_degree);

}  // namespace descent
