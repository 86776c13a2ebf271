// A kernel's modes: which of them vanish, and its eigenvalues on the sphere.
#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <set>
#include <tuple>
#include <unsupported/Eigen/FFT>

#include "core/base/memo.hpp"
#include "core/kernels/kernel.hpp"
#include "core/math/matrix.hpp"
#include "core/math/polynomials.hpp"
#include "core/math/quadrature.hpp"
#include "core/math/special_functions.hpp"

namespace descent {
namespace {

using std::numbers::pi;

constexpr int series_terms = 3000;

/// The zero modes for inputs that all have the same length.
ZeroModes zero_modes_at_one_length(const Kernel& kernel) {
    using enum Activation::Parity;
    const Activation* activation = kernel.activation;
    ZeroModes out;
    if (activation == nullptr) return out;
    if (activation->polynomial()) {
        const auto degree = static_cast<int>(kernel.homogeneity());
        out = {degree + 1 + degree % 2, degree + 2 - degree % 2};
    }
    if (kernel.bias) return out;
    if (activation->parity == even) out.odd_from = 1;
    if (activation->parity == odd) out.even_from = 0;
    // For the ReLU this is Ju et al.'s Proposition 3. With a second layer the odd part is no longer linear.
    if (activation->linear_odd_part && kernel.depth == 1) out.odd_from = 3;
    return out;
}

/// Returns the eigenvalues on the sphere of R^d by integrating against the zonal harmonics.
std::vector<double> by_quadrature(const Kernel& kernel, int d, int highest) {
    // A bias maps the inner product t to (d·t + 1)/(d + 1); in half angles that loses no digits near t = 1.
    const auto value = [&, at_angle = kernel.by_angle()](double angle) {
        return at_angle(kernel.bias ? 2 * std::asin(std::sqrt(d / (d + 1.0)) * std::sin(angle / 2)) : angle);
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

// Returns the eigenvalues from the kernel's power series. In high dimension they fall like d^−l, below the rounding
// error of any quadrature. The series has no negative term, and multiplying a Gegenbauer polynomial by t gives no
// negative term either. So Horner's rule in the Gegenbauer basis never subtracts, and keeps every digit.
std::vector<double> by_series(const std::vector<double>& series, bool bias, int d, int highest) {
    int terms = static_cast<int>(series.size()) - 1;
    while (terms > 0 && series[terms] == 0) --terms;
    const double stay = bias ? 1 / (d + 1.0) : 0;
    const int size = std::min(highest, terms) + 200;
    std::vector<double> up(size, 1 - stay);
    for (int l = 1; l < size; ++l) up[l] = (1 - stay) * (l + d - 2) / (2.0 * l + d - 2);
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

double Kernel::homogeneity() const {
    return activation != nullptr ? std::pow(activation->homogeneity, depth) : 0;
}

bool Kernel::is_tied_to_input_length(const InputSpace& space) const {
    return homogeneity() > 0 && !activation->linear() && !bias && !space.law->constant_length;
}

ZeroModes Kernel::zero_modes(const InputSpace& space) const {
    return is_tied_to_input_length(space) ? ZeroModes{} : zero_modes_at_one_length(*this);
}

double Kernel::mode_count(const InputSpace& space) const {
    if (activation == nullptr || !activation->polynomial()) return INFINITY;
    const double degree = homogeneity();
    const auto monomials = [](double variables, double of_degree) {
        return std::round(std::exp(log_gamma(variables + of_degree) - log_gamma(of_degree + 1) - log_gamma(variables)));
    };
    if (!bias) return monomials(space.d, degree);
    // Where ‖x‖² is constant, lower degrees of the same parity are among the monomials of the highest.
    return space.law->constant_length ? monomials(space.d, degree) + monomials(space.d, degree - 1)
                                      : monomials(space.d + 1, degree);
}

Index Kernel::least_rank(const Points& x, const InputSpace* space) const {
    const bool homogeneous = homogeneity() > 0;
    const bool generic = space != nullptr && space->law->levels == 0;
    if (homogeneous && !activation->kinked())
        return generic ? static_cast<Index>(std::min(static_cast<double>(x.rows()), mode_count(*space))) : 0;
    // Count the distinct inputs. Two inputs count as one if the kernel's symmetry ties their values together, as it
    // does for x and −x, or for x and 2x.
    const bool symmetric =
        homogeneous ||
        (activation != nullptr && (activation->parity != Activation::Parity::none || activation->linear_odd_part));
    std::set<std::vector<double>> distinct;
    for (Index row = 0; row < x.rows(); ++row) {
        const Vector point = x.row(row);
        const auto first = std::find_if(point.begin(), point.end(), [](double value) { return value != 0; });
        if (first == point.end()) continue;
        distinct.insert(to_list(point / (homogeneous ? *first : symmetric ? std::copysign(1.0, *first) : 1)));
    }
    return std::ssize(distinct);
}

std::shared_ptr<const std::vector<double>> Kernel::eigenvalues(int d, int highest_degree) const {
    static Memo<std::tuple<Kernel, int, int>, std::vector<double>> memo(256);
    static Memo<Kernel, std::vector<double>> series_memo(32);
    return memo.get({*this, d, highest_degree}, [&] {
        const bool kinked = activation != nullptr && activation->kinked();
        const auto terms = d <= 6 && kinked ? nullptr : series_memo.get(*this, [&] { return series(series_terms); });
        const bool complete = terms && std::accumulate(terms->begin(), terms->end(), 0.0) > (1 - 1e-9) * by_angle()(0);
        std::vector<double> out =
            d > 6 || complete ? by_series(*terms, bias, d, highest_degree) : by_quadrature(*this, d, highest_degree);
        const ZeroModes zeros = zero_modes_at_one_length(*this);
        // Where an eigenvalue is exactly zero, the computation has left a rounding error.
        for (int l = 0; l <= highest_degree; ++l) out[l] = zeros.contains(l) ? 0 : std::max(out[l], 0.0);
        return out;
    });
}

// This is Cauchy's integral over a circle, by the trapezoid rule. The radius is a compromise: a larger one lets the
// higher terms alias more, and a smaller one amplifies rounding errors more.
std::vector<double> series_in_disc(const std::function<std::complex<double>(std::complex<double>)>& f,
                                   int highest_power) {
    int points = 256;
    while (points < 5 * highest_power) points *= 2;
    const double radius = std::exp(-24.0 / points);
    std::vector<std::complex<double>> values(points);
    for (int k = 0; k <= points / 2; ++k) {
        values[k] = f(std::polar(radius, 2 * pi * k / points));
        values[(points - k) % points] = std::conj(values[k]);
    }
    std::vector<std::complex<double>> waves;
    Eigen::FFT<double>().fwd(waves, values);
    std::vector<double> series(highest_power + 1);
    for (int power = 0; power <= highest_power; ++power) {
        const double term = waves[power].real() / points;
        series[power] = term > 1e-15 * values[0].real() ? term / std::pow(radius, power) : 0;
    }
    return series;
}

}  // namespace descent
