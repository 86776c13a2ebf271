#include "core/theory/spectrum.hpp"

#include <numbers>

#include "core/data/ground_truth.hpp"
#include "core/numerics/memo.hpp"
#include "core/theory/great_circles.hpp"

namespace descent {
namespace {

/// The mean square of the odd part less its linear part. Summing degrees 3, 5, 7, … would miss the tail of a jump.
double exact_floor(const GroundTruth& truth, const std::vector<double>& coefficients) {
    using std::numbers::pi;
    const InputSpace& space = truth.options().space;
    const RealFunction f = truth.line_function();
    // The offset keeps the rule from chasing rounding where the odd part is zero.
    const double offset = std::sqrt(truth.moments().null_risk);
    const auto odd = [&](double t) { return offset + (f(t) - f(space.circle() ? t - std::copysign(pi, t) : -t)) / 2; };
    const LineBasis basis = space.basis(1).value();
    std::vector<double> values(basis.size());
    double floor = 0;
    for (const QuadratureNode& node : space.line_quadrature(odd).nodes) {
        basis.evaluate(node.position, values);
        double rest = node.value - offset;
        for (int k = 1; k < basis.size(); ++k) rest -= coefficients[k] * values[k];
        floor += node.weight * rest * rest;
    }
    return floor;
}

Spectrum compute(const GroundTruth& truth, const std::stop_token& stop) {
    const InputSpace& space = truth.options().space;
    const TruthMoments& moments = truth.moments();
    Spectrum out{.null_risk = moments.null_risk, .estimated = !truth.on_line()};
    const bool sphere = space.law->on_sphere;
    const auto basis = space.basis(spectrum_degree);
    if (!basis || (!sphere && !truth.function_of_u())) return out;
    if (out.estimated) {
        const PowerEstimate estimate = estimate_degree_power(truth, spectrum_degree, stop);
        out.degree_power = estimate.power;
        out.standard_error = estimate.standard_error;
        out.odd_power_from_three = moments.odd_power - moments.linear_power.sum();
        if (out.odd_power_from_three < 2e-4 * out.null_risk) out.odd_power_from_three = 0;
        return out;
    }
    std::vector<double> coefficients = truth.coefficients(spectrum_degree);
    const double rounding = 1e-12 * std::sqrt(out.null_risk);
    for (double& coefficient : coefficients) {
        if (std::abs(coefficient) < rounding) coefficient = 0;
    }
    out.degree_power = basis->power_by_degree(coefficients);
    if (sphere) {
        const double floor = exact_floor(truth, coefficients);
        out.odd_power_from_three = floor > 1e-16 * out.null_risk ? floor : 0;
    } else {
        if (space.law->standard_normal) out.information_exponent = information_exponent(coefficients, out.null_risk);
        out.coefficients = std::move(coefficients);
    }
    return out;
}

}  // namespace

std::shared_ptr<const Spectrum> spectrum_of(const TruthOptions& truth, const std::stop_token& stop) {
    static Memo<TruthOptions, Spectrum> memo(64);
    return memo.get(truth, [&] { return compute(*ground_truth(truth), stop); });
}

ZeroModes zero_modes_of(const Learner& learner, const Problem& problem) {
    return learner.kernel && problem.space() != nullptr ? learner.kernel->zero_modes(*problem.space())
                                                        : ZeroModes::none;
}

}  // namespace descent
