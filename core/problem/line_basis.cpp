#include "core/problem/line_basis.hpp"

#include <cmath>
#include <complex>
#include <numbers>

namespace descent {

LineBasis::LineBasis(const InputSpace& space, int highest_degree)
    : circle_(space.circle()),
      size_((circle_ ? 2 : 1) * highest_degree + 1),
      polynomials_(space.law == InputLaw::gaussian ? Polynomials::hermite(highest_degree)
                                                   : Polynomials::zonal(space.d, highest_degree)) {}

void LineBasis::evaluate(double t, std::span<double> out) const {
    if (!circle_) return polynomials_.evaluate(t, out);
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

Quadrature line_quadrature(const InputSpace& space, const RealFunction& f) {
    using std::numbers::pi;
    constexpr double reach = 24;
    if (space.law == InputLaw::gaussian) {
        Quadrature rule = adapt_quadrature(f, normal_density, -reach, reach, 384);
        double total = 0;
        double tails = 0;
        for (const QuadratureNode& node : rule.nodes) {
            const double part = node.weight * node.value * node.value;
            total += part;
            if (std::abs(node.position) > reach - 2) tails += part;
        }
        if (!std::isfinite(total) || tails > 1e-9 * total) rule.unbounded_at = INFINITY;
        return rule;
    }
    if (space.circle())
        return adapt_quadrature(
            f, [](double) { return 1 / (2 * pi); }, -pi, pi, 256);

    // In the polar angle the density is smooth for every d.
    Quadrature rule =
        adapt_quadrature([&](double angle) { return f(std::cos(angle)); },
                         [&](double angle) { return std::pow(std::sin(angle), space.d - 2); }, 0, pi, 256);
    double mass = 0;
    for (const QuadratureNode& node : rule.nodes) mass += node.weight;
    for (QuadratureNode& node : rule.nodes) node = {std::cos(node.position), node.weight / mass, node.value};
    for (auto* place : {&rule.not_finite_at, &rule.unbounded_at}) {
        if (*place) *place = std::cos(**place);
    }
    return rule;
}

}  // namespace descent
