#include "core/theory/spectrum.hpp"

#include <numbers>

#include "core/data/ground_truth.hpp"
#include "core/models/families.hpp"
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
    const auto opposite = [&](double t) { return space.circle() ? t - std::copysign(pi, t) : -t; };
    const auto odd = [&](double t) { return offset + (f(t) - f(opposite(t))) / 2; };
    std::vector<double> landmarks;
    for (const double landmark : truth.landmarks()) landmarks.insert(landmarks.end(), {landmark, opposite(landmark)});
    const LineBasis basis = space.basis(1).value();
    std::vector<double> values(basis.size());
    double floor = 0;
    for (const QuadratureNode& node : truth.sampled() ? truth.nodes() : space.line_quadrature(odd, landmarks).nodes) {
        basis.evaluate(node.position, values);
        double rest = (truth.sampled() ? odd(node.position) : node.value) - offset;
        for (int k = 1; k < basis.size(); ++k) rest -= coefficients[k] * values[k];
        floor += node.weight * rest * rest;
    }
    return floor;
}

double nonlinear_power(const GroundTruth& truth) {
    const TruthMoments& moments = truth.moments();
    const InputSpace& space = truth.options().space;
    double linear = moments.linear_power.sum();
    if (truth.on_line() && space.basis(1)) linear = space.basis(1)->power_by_degree(truth.coefficients(1))[1];
    const double rest = moments.null_risk - linear;
    return rest > (truth.on_line() ? 1e-11 : 2e-3) * moments.null_risk ? rest : 0;
}

Spectrum compute(const GroundTruth& truth, const std::stop_token& stop) {
    const InputSpace& space = truth.options().space;
    const TruthMoments& moments = truth.moments();
    Spectrum out{.null_risk = moments.null_risk, .estimated = !truth.on_line() || truth.sampled()};
    out.nonlinear_power = nonlinear_power(truth);
    const bool sphere = space.law->on_sphere;
    const auto basis = space.basis(spectrum_degree);
    if (!basis || (!sphere && !truth.function_of_u())) return out;
    if (!truth.on_line()) {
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
        out.odd_power_from_three = floor > (out.estimated ? 1e-2 : 1e-16) * out.null_risk ? floor : 0;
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

std::optional<double> unlearnable_power(const Learner& learner, const GroundTruth& truth, const Spectrum& spectrum) {
    const InputSpace& space = truth.options().space;
    if (learner.as<CoordinateRegression>() != nullptr && (!truth.on_line() || space.basis(1)))
        return spectrum.nonlinear_power;
    if (learner.kernel && (space.law->on_sphere || learner.bias))
        return spectrum.power_in(learner.kernel->zero_modes(space));
    const auto* frozen = learner.as<FrozenFeatures>();
    const bool within_reach = learner.as<BasisRegression>() != nullptr
                                  ? space.circle()
                                  : frozen != nullptr && !frozen->has_one_kink() && truth.direction().size() > 0;
    return within_reach ? std::optional(0.0) : std::nullopt;
}

ZeroModes zero_modes_of(const Learner& learner, const Problem& problem) {
    return learner.kernel && problem.space() != nullptr ? learner.kernel->zero_modes(*problem.space())
                                                        : ZeroModes::none;
}

}  // namespace descent
