#include "core/problem/ntk_kernel.hpp"

#include <cmath>
#include <numbers>
#include <tuple>

#include "core/numerics/memo.hpp"
#include "core/numerics/polynomials.hpp"
#include "core/numerics/quadrature.hpp"

namespace descent {
namespace {

using std::numbers::pi;

std::vector<double> by_quadrature(int d, bool bias, int highest) {
    // A bias maps the inner product t to (d·t + 1)/(d + 1); in half angles that loses no digits near t = 1.
    const auto kernel = [&](double angle) {
        return ntk_kernel(bias ? 2 * std::asin(std::sqrt(d / (d + 1.0)) * std::sin(angle / 2)) : angle);
    };
    const auto density = [d](double angle) { return std::pow(std::sin(angle), d - 2); };
    const Polynomials zonal = Polynomials::zonal(d, highest);
    std::vector<double> out(highest + 1);
    std::vector<double> values(highest + 1);
    double mass = 0;
    for (const QuadratureNode& node : adapt_quadrature(kernel, density, 0, pi, 16 + highest / 3).nodes) {
        zonal.evaluate(std::cos(node.position), values);
        for (int l = 0; l <= highest; ++l) out[l] += node.weight * node.value * values[l];
        mass += node.weight;
    }
    for (int l = 0; l <= highest; ++l) out[l] /= mass * std::sqrt(harmonic_count(l, d));
    return out;
}

// In high dimension the eigenvalues fall like d^−l, below the rounding error of any quadrature. The kernel's power
// series t/4 + t·asin(t)/2π has no negative term, and neither has multiplication by t among the Gegenbauer
// polynomials, so Horner's rule in that basis keeps every digit.
std::vector<double> by_series(int d, bool bias, int highest) {
    constexpr int terms = 4000;
    std::vector<double> series(terms + 1);
    series[1] = 0.25;
    double central = 1;
    for (int k = 0; 2 * k + 2 <= terms; ++k) {
        series[2 * k + 2] = central / (2 * k + 1) / (2 * pi);
        central *= (2 * k + 1.0) / (2 * k + 2);
    }
    const double stay = bias ? 1 / (d + 1.0) : 0;
    const int size = highest + 200;
    std::vector<double> up(size);
    for (int l = 0; l < size; ++l) up[l] = (1 - stay) * (l + d - 2) / (2.0 * l + d - 2);
    std::vector<double> mass(size + 1);
    std::vector<double> next(size + 1);
    for (int power = terms; power >= 0; --power) {
        next[0] = series[power] + stay * mass[0] + (1 - stay - up[1]) * mass[1];
        for (int l = 1; l + 1 < size; ++l) {
            next[l] = up[l - 1] * mass[l - 1] + stay * mass[l] + (1 - stay - up[l + 1]) * mass[l + 1];
        }
        mass.swap(next);
    }
    mass.resize(highest + 1);
    for (int l = 0; l <= highest; ++l) mass[l] /= harmonic_count(l, d);
    return mass;
}

}  // namespace

double ntk_kernel(double angle) {
    return std::cos(angle) * (pi - angle) / (2 * pi);
}

std::shared_ptr<const std::vector<double>> ntk_eigenvalues(int d, bool bias, int highest_degree) {
    static Memo<std::tuple<int, bool, int>, std::vector<double>> memo(64);
    return memo.get({d, bias, highest_degree}, [&] {
        std::vector<double> out = d <= 6 ? by_quadrature(d, bias, highest_degree) : by_series(d, bias, highest_degree);
        // Proposition 3: these vanish exactly, and quadrature leaves rounding in their place.
        for (int l = 3; !bias && l <= highest_degree; l += 2) out[l] = 0;
        for (double& value : out) value = std::max(value, 0.0);
        return out;
    });
}

}  // namespace descent
