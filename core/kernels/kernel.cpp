#include "core/kernels/kernel.hpp"

#include <cmath>
#include <numbers>
#include <tuple>

#include "core/errors.hpp"
#include "core/numerics/matrix.hpp"
#include "core/numerics/memo.hpp"
#include "core/numerics/polynomials.hpp"
#include "core/numerics/quadrature.hpp"

namespace descent {
namespace {

using std::numbers::pi;

constexpr Index rows_at_once = 64;

std::vector<double> by_quadrature(const Kernel& kernel, int d, int highest) {
    // A bias maps the inner product t to (d·t + 1)/(d + 1); in half angles that loses no digits near t = 1.
    const auto value = [&](double angle) {
        return kernel.at_angle(kernel.bias ? 2 * std::asin(std::sqrt(d / (d + 1.0)) * std::sin(angle / 2)) : angle);
    };
    const auto density = [d](double angle) { return std::pow(std::sin(angle), d - 2); };
    const Polynomials zonal = Polynomials::zonal(d, highest);
    std::vector<double> out(highest + 1);
    std::vector<double> values(highest + 1);
    double mass = 0;
    for (const QuadratureNode& node : adapt_quadrature(value, density, 0, pi, 16 + highest / 3).nodes) {
        zonal.evaluate(std::cos(node.position), values);
        for (int l = 0; l <= highest; ++l) out[l] += node.weight * node.value * values[l];
        mass += node.weight;
    }
    for (int l = 0; l <= highest; ++l) out[l] /= mass * std::sqrt(harmonic_count(l, d));
    return out;
}

// In high dimension the eigenvalues fall like d^−l, below the rounding error of any quadrature. The kernel's power
// series has no negative term, and neither has multiplication by t among the Gegenbauer polynomials, so Horner's
// rule in that basis keeps every digit.
std::vector<double> by_series(const Kernel& kernel, int d, int highest) {
    constexpr int terms = 4000;
    const std::vector<double> series = kernel.series(terms);
    const double stay = kernel.bias ? 1 / (d + 1.0) : 0;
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

std::shared_ptr<const std::vector<double>> Kernel::eigenvalues(int d, int highest_degree) const {
    static Memo<std::tuple<Kernel, int, int>, std::vector<double>> memo(64);
    return memo.get({*this, d, highest_degree}, [&] {
        std::vector<double> out = (d <= 6 ? by_quadrature : by_series)(*this, d, highest_degree);
        for (int l = 0; l <= highest_degree; ++l) {
            // Quadrature leaves rounding in the place of a zero.
            out[l] = !bias && is_zero_mode(zero_modes_without_bias, l) ? 0 : std::max(out[l], 0.0);
        }
        return out;
    });
}

Matrix Kernel::gram(const Points& x, const std::stop_token& stop) const {
    const Index n = x.rows();
    Matrix lower = Matrix::Zero(n, n);
    for (Index first = 0; first < n; first += rows_at_once) {
        throw_if_stopped(stop);
        const Index count = std::min(rows_at_once, n - first);
        lower.block(first, first, n - first, count) = block(x.bottomRows(n - first), x.middleRows(first, count));
    }
    return lower;
}

Vector Kernel::sums(const Points& at, const Points& x, const Vector& dual, const std::stop_token& stop) const {
    Vector out(at.rows());
    for (Index first = 0; first < at.rows(); first += rows_at_once) {
        throw_if_stopped(stop);
        const Index count = std::min(rows_at_once, at.rows() - first);
        out.segment(first, count) = block(x, at.middleRows(first, count)).transpose() * dual;
    }
    return out;
}

}  // namespace descent
