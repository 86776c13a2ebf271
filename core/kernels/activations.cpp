// The list of activations, and those whose means have closed forms.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/base/parts.hpp"
#include "core/base/text/choice.hpp"
#include "core/kernels/activation.hpp"
#include "core/math/entrywise.hpp"

namespace descent {
namespace {

using std::numbers::pi;
using Complex = std::complex<double>;

/// Returns ‖s‖·‖t‖·sin(angle). A square root is quicker than the sine, and is used wherever it loses no digits.
double spanned_area(const Preactivation& s, const Preactivation& t, const PreactivationPair& pair) {
    const double product = s.variance * t.variance;
    const double square = product - pair.covariance * pair.covariance;
    return square > 0.02 * product ? std::sqrt(square) : std::sqrt(product) * std::sin(pair.angle);
}

/// Returns the angle θ after a layer that raises cos θ by rise·(sin θ − θ·cos θ).
double angle_after_layer(double angle, double rise) {
    const double half_sine = std::sin(angle / 2);
    const double square = half_sine * half_sine - rise * (std::sin(angle) - angle * std::cos(angle)) / 2;
    return 2 * std::asin(std::sqrt(std::max(square, 0.0)));
}

PairMeans<double> relu_means(const Preactivation& s, const Preactivation& t, const PreactivationPair& pair) {
    const double both_active = (pi - pair.angle) / (2 * pi);
    return {pair.covariance * both_active + spanned_area(s, t, pair) / (2 * pi), both_active};
}

PairMeans<Complex> relu_unit_means(Complex rho) {
    const Complex both_active = 0.25 + std::asin(rho) / (2 * pi);
    return {rho * both_active + std::sqrt(1.0 - rho * rho) / (2 * pi), both_active};
}

PairMeans<double> abs_means(const Preactivation& s, const Preactivation& t, const PreactivationPair& pair) {
    const double agreement = 1 - 2 * pair.angle / pi;
    return {pair.covariance * agreement + 2 * spanned_area(s, t, pair) / pi, agreement};
}

PairMeans<Complex> abs_unit_means(Complex rho) {
    const Complex agreement = 2 / pi * std::asin(rho);
    return {rho * agreement + 2 / pi * std::sqrt(1.0 - rho * rho), agreement};
}

template <typename Number>
PairMeans<Number> erf_means(double a, double b, Number c) {
    const double product = (1 + 2 * a) * (1 + 2 * b);
    return {2 / pi * std::asin(2.0 * c / std::sqrt(product)), 4 / pi / std::sqrt(product - 4.0 * c * c)};
}

PairMeans<Matrix> many_erf_means(const Vector& a, double b, const Matrix& c, bool values_wanted) {
    Matrix product = (1 + 2 * a.array()) * (1 + 2 * b);
    Matrix slopes = (pi * pi / 16) * (product - 4 * c.cwiseAbs2());
    entrywise<simd::Function::inverse_root>(slopes);
    if (!values_wanted) return {Matrix::Zero(c.rows(), 1), std::move(slopes)};
    entrywise<simd::Function::inverse_root>(product);
    product.array() *= 2 * c.array();
    entrywise<simd::Function::asin>(product);
    return {2 / pi * product, std::move(slopes)};
}

PairMeans<Matrix> many_sin_means(const Vector& a, double b, const Matrix& c, bool /*values_wanted*/) {
    Matrix rising = c.col(0).array() - (a.array() + b) / 2;
    Matrix falling = rising - 2 * c;
    entrywise<simd::Function::exp>(rising);
    entrywise<simd::Function::exp>(falling);
    return {(rising - falling) / 2, (rising + falling) / 2};
}

template <typename Number>
PairMeans<Number> sin_means(double a, double b, Number c) {
    const double damping = -(a + b) / 2;
    // The two exponentials cannot overflow, but for a small covariance their difference loses digits.
    if (std::abs(c) < 10) return {std::exp(damping) * std::sinh(c), std::exp(damping) * std::cosh(c)};
    const Number rising = std::exp(damping + c) / 2.0;
    const Number falling = std::exp(damping - c) / 2.0;
    return {rising - falling, rising + falling};
}

template <typename Number>
PairMeans<Number> square_means(double a, double b, Number c) {
    return {a * b + 2.0 * c * c, 4.0 * c};
}

template <typename Number>
PairMeans<Number> linear_means(double /*a*/, double /*b*/, Number c) {
    return {c, 1.0};
}

template <PairMeans<double> (*formula)(double, double, double)>
PairMeans<double> from_variances(const Preactivation& s, const Preactivation& t, const PreactivationPair& pair) {
    return formula(s.variance, t.variance, pair.covariance);
}

void erf_slopes(Matrix& inputs) {
    inputs = -inputs.cwiseAbs2();
    entrywise<simd::Function::exp>(inputs);
    inputs *= 2 * std::numbers::inv_sqrtpi;
}

}  // namespace

const std::vector<Activation>& activations() {
    static const std::vector<Activation> list = {
        {.key = "relu",
         .name = "ReLU",
         .help = "max(0, t).",
         .homogeneity = 1,
         .rectifier = true,
         .linear_odd_part = true,
         .values = entrywise<simd::Function::rectifier>,
         .slopes = entrywise<simd::Function::step>,
         .means = relu_means,
         .unit_means = relu_unit_means,
         .next_angle = [](double angle) { return angle_after_layer(angle, 1 / pi); },
         .odd_power = 0.25,
         .even_power = 0.25},
        {.key = "abs",
         .name = "Absolute value",
         .help = "|t|, which is even.",
         .parity = Activation::Parity::even,
         .homogeneity = 1,
         .values = [](Matrix& inputs) { inputs = inputs.cwiseAbs(); },
         .slopes = [](Matrix& inputs) { inputs = inputs.cwiseSign(); },
         .means = abs_means,
         .unit_means = abs_unit_means,
         .next_angle = [](double angle) { return angle_after_layer(std::min(angle, pi - angle), 2 / pi); },
         .even_power = 1},
        DESCENT_PART(Activation, tanh_activation),
        {.key = "erf",
         .name = "Error function",
         .help = "erf(t), which is odd and levels off.",
         .parity = Activation::Parity::odd,
         .values = entrywise<simd::Function::erf>,
         .slopes = erf_slopes,
         .means = from_variances<erf_means<double>>,
         .many_means = many_erf_means,
         .unit_means = [](Complex rho) { return erf_means(1, 1, rho); }},
        {.key = "sin",
         .name = "Sine",
         .help = "sin(t), which is odd.",
         .parity = Activation::Parity::odd,
         .values = entrywise<simd::Function::sin>,
         .slopes = entrywise<simd::Function::cos>,
         .single_precision = simd::sin_f32,
         .means = from_variances<sin_means<double>>,
         .many_means = many_sin_means,
         .unit_means = [](Complex rho) { return sin_means(1, 1, rho); }},
        {.key = "square",
         .name = "Square",
         .help = "t², which makes the network a polynomial.",
         .parity = Activation::Parity::even,
         .homogeneity = 2,
         .values = [](Matrix& inputs) { inputs = inputs.cwiseAbs2(); },
         .slopes = [](Matrix& inputs) { inputs *= 2; },
         .means = from_variances<square_means<double>>,
         .unit_means = [](Complex rho) { return square_means(1, 1, rho); }},
        DESCENT_PART(Activation, gelu_activation),
        {.key = "linear",
         .name = "Linear",
         .help = "t itself, which makes a network of any depth a linear function.",
         .parity = Activation::Parity::odd,
         .homogeneity = 1,
         .values = [](Matrix& /*inputs*/) {},
         .slopes = [](Matrix& inputs) { inputs.setOnes(); },
         .means = from_variances<linear_means<double>>,
         .unit_means = [](Complex rho) { return linear_means(1, 1, rho); }},
    };
    return list;
}

const Activation& activation_named(std::string_view key) {
    return part_named<Activation>(activations(), key, "activation");
}

}  // namespace descent
