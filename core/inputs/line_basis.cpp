#include "core/inputs/line_basis.hpp"

#include <cmath>
#include <complex>
#include <numbers>

namespace descent {

LineBasis::LineBasis(std::string name, std::string function, Polynomials polynomials, int highest_degree)
    : name_(std::move(name)),
      function_(std::move(function)),
      polynomials_(std::move(polynomials)),
      size_(highest_degree + 1) {}

LineBasis LineBasis::waves(int highest_degree) {
    LineBasis out("Fourier", "", {}, 2 * highest_degree);
    out.waves_ = true;
    return out;
}

void LineBasis::evaluate(double t, std::span<double> out) const {
    if (!waves_) return polynomials_.evaluate(t, out);
    const std::complex<double> turn = std::polar(1.0, t);
    std::complex<double> wave = std::numbers::sqrt2;
    out[0] = 1;
    for (std::size_t k = 1; k + 1 < out.size(); k += 2) {
        wave *= turn;
        out[k] = wave.real();
        out[k + 1] = wave.imag();
    }
}

std::vector<double> LineBasis::coefficients(const std::vector<QuadratureNode>& nodes) const {
    std::vector<double> out(size_);
    std::vector<double> values(size_);
    for (const QuadratureNode& node : nodes) {
        if (node.weight < 1e-280 || node.value == 0) continue;
        evaluate(node.position, values);
        for (int k = 0; k < size_; ++k) out[k] += node.weight * node.value * values[k];
    }
    return out;
}

std::vector<double> LineBasis::power_by_degree(const std::vector<double>& coefficients) const {
    std::vector<double> power(degree_of(size_ - 1) + 1);
    for (int k = 0; k < size_; ++k) power[degree_of(k)] += coefficients[k] * coefficients[k];
    return power;
}

std::optional<int> information_exponent(const std::vector<double>& hermite, double null_risk) {
    for (int j = 1; j < std::ssize(hermite); ++j) {
        if (std::abs(hermite[j]) > 1e-6 * std::sqrt(null_risk)) return j;
    }
    return std::nullopt;
}

}  // namespace descent
