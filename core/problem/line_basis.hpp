// Functions of one variable (a coordinate, or the circle's angle) and their orthonormal expansions.
#pragma once

#include <span>

#include "core/numerics/polynomials.hpp"
#include "core/numerics/quadrature.hpp"
#include "core/problem/problem.hpp"

namespace descent {

/// Hermite polynomials of u for Gaussian inputs; zonal harmonics of u on the sphere; and on the circle
/// 1, √2·cos θ, √2·sin θ, √2·cos 2θ, ….
class LineBasis {
public:
    LineBasis(const InputSpace& space, int highest_degree);

    [[nodiscard]] int size() const { return size_; }
    [[nodiscard]] int degree_of(int index) const { return circle_ ? (index + 1) / 2 : index; }
    void evaluate(double t, std::span<double> out) const;
    [[nodiscard]] std::vector<double> coefficients(const std::vector<QuadratureNode>& nodes) const;

private:
    bool circle_;
    int size_;
    Polynomials polynomials_;
};

/// A rule for means over the law of that variable, adapted to f. Its weights add up to 1.
Quadrature line_quadrature(const InputSpace& space, const RealFunction& f);

}  // namespace descent
