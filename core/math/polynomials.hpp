// Orthonormal polynomials of one coordinate: Hermite under the Gaussian, zonal harmonics on the sphere.
#pragma once

#include <span>
#include <vector>

namespace descent {

/// Polynomials q₀, q₁, … of unit norm, from the recurrence t·q_l = a_{l+1}·q_{l+1} + a_l·q_{l−1}.
class Polynomials {
public:
    static Polynomials hermite(int highest_degree);
    /// The polynomials in x₁ that are orthonormal for x uniform on the unit sphere of R^d.
    static Polynomials zonal(int d, int highest_degree);

    /// Fills `out` with the values of the first out.size() polynomials.
    void evaluate(double t, std::span<double> out) const;

private:
    std::vector<double> couplings_;
    std::vector<double> inverses_;
    void add(double coupling);
};

// One polynomial of unit norm from each of those two families.
double hermite(int degree, double u);
double zonal_harmonic(int degree, int d, double u);

/// How many independent harmonics of this degree the sphere in R^d has.
double harmonic_count(int degree, int d);

}  // namespace descent
