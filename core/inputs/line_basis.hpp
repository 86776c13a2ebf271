// Functions of one variable (a coordinate, or the circle's angle) and their orthonormal expansions.
#pragma once

#include <span>
#include <string>

#include "core/math/polynomials.hpp"
#include "core/math/quadrature.hpp"

namespace descent {

/// An orthonormal basis of functions of one variable: polynomials, or the Fourier basis on the circle.
class LineBasis {
public:
    /// `function` is what formulas call these polynomials; empty if they have no name there.
    LineBasis(std::string name, std::string function, Polynomials polynomials, int highest_degree);
    /// The Fourier basis 1, √2·cos θ, √2·sin θ, √2·cos 2θ, …
    static LineBasis waves(int highest_degree);

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] const std::string& function() const { return function_; }
    [[nodiscard]] int size() const { return size_; }
    [[nodiscard]] int degree_of(int index) const { return waves_ ? (index + 1) / 2 : index; }
    /// Fills `out` with the values at t of the first out.size() basis functions.
    void evaluate(double t, std::span<double> out) const;
    /// Returns the coefficients in this basis of the function whose values the nodes hold.
    [[nodiscard]] std::vector<double> coefficients(const std::vector<QuadratureNode>& nodes) const;
    /// The squares of these coefficients, added up for each degree.
    [[nodiscard]] std::vector<double> power_by_degree(const std::vector<double>& coefficients) const;

private:
    std::string name_;
    std::string function_;
    Polynomials polynomials_;
    int size_;
    bool waves_ = false;
};

/// Returns the lowest degree from 1 on whose Hermite coefficient exceeds 1e-6·‖f‖, or nothing for a constant f.
/// `null_risk` is ‖f‖².
std::optional<int> information_exponent(const std::vector<double>& hermite, double null_risk);

}  // namespace descent
