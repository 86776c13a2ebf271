#include "core/theory/spectrum.hpp"

#include <algorithm>
#include <numbers>
#include <numeric>

#include "core/base/memo.hpp"
#include "core/learning/learner.hpp"
#include "core/tasks/formula/ground_truth.hpp"
#include "core/theory/great_circles.hpp"

namespace descent {
namespace {

/// The power in degrees 3, 5, 7, …, as the mean square of the truth's odd part minus its linear part. A sum over
/// degrees would miss the high degrees of a truth with a jump.
double exact_floor(const GroundTruth& truth, const std::vector<double>& coefficients) {
    using std::numbers::pi;
    const InputSpace& space = truth.options().space;
    const RealFunction f = truth.line_function();
    // Without the offset, the adaptive quadrature would keep refining rounding errors where the odd part is zero.
    const double offset = std::sqrt(truth.moments().null_risk);
    const auto opposite = [&](double t) { return space.circle() ? t - std::copysign(pi, t) : -t; };
    const auto odd = [&](double t) { return offset + (f(t) - f(opposite(t))) / 2; };
    std::vector<double> landmarks;
    for (const double landmark : truth.landmarks()) landmarks.insert(landmarks.end(), {landmark, opposite(landmark)});
    const LineBasis basis = space.basis(1);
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

/// Sets the even, odd and nonlinear powers. They are defined because every input law is symmetric under x → −x.
void split_by_parity(Spectrum& out, const GroundTruth& truth) {
    const TruthMoments& moments = truth.moments();
    const auto beyond = [&](double power, double rounding) { return power > rounding * out.null_risk ? power : 0; };
    const std::vector<double> linear_powers = truth.linear_powers();
    const double linear = std::accumulate(linear_powers.begin(), linear_powers.end(), 0.0);
    const bool exact = truth.on_line() || moments.affine;
    out.nonlinear_power = beyond(out.null_risk - linear, exact ? 1e-11 : 2e-3);
    out.odd_power_from_three = truth.on_line()
                                   ? beyond(exact_floor(truth, truth.coefficients(1)), out.estimated ? 1e-2 : 1e-16)
                                   : beyond(moments.odd_power - linear, 2e-4);
    out.odd_power = beyond(truth.on_line() ? linear + out.odd_power_from_three : moments.odd_power, 1e-16);
    out.even_power = beyond(out.null_risk - out.odd_power, truth.sampled() ? 1e-2 : 1e-11);
}

Spectrum compute(const GroundTruth& truth, const std::stop_token& stop) {
    const InputSpace& space = truth.options().space;
    const TruthMoments& moments = truth.moments();
    Spectrum out{.null_risk = moments.null_risk, .estimated = truth.on_line() ? truth.sampled() : !moments.affine};
    split_by_parity(out, truth);
    const bool sphere = space.law->on_sphere;
    if (moments.affine) {
        out.degree_power = {out.even_power, out.odd_power};
    } else if (truth.on_line()) {
        std::vector<double> coefficients = truth.coefficients(spectrum_degree);
        const double rounding = 1e-12 * std::sqrt(out.null_risk);
        for (double& coefficient : coefficients) {
            if (std::abs(coefficient) < rounding) coefficient = 0;
        }
        out.degree_power = space.basis(spectrum_degree).power_by_degree(coefficients);
        if (!sphere && truth.function_of_u()) {
            if (space.law->normal) out.information_exponent = information_exponent(coefficients, out.null_risk);
            out.coefficients = std::move(coefficients);
        }
    } else if (sphere) {
        const PowerEstimate estimate = estimate_degree_power(truth, spectrum_degree, stop);
        out.degree_power = estimate.power;
        out.standard_error = estimate.standard_error;
    }
    if (!out.degree_power.empty()) out.degree_power.resize(spectrum_degree + 1);
    return out;
}

}  // namespace

std::optional<double> Spectrum::power_in(ZeroModes modes) const {
    double sum = 0;
    for (const int from : {modes.odd_from, modes.even_from}) {
        if (from == ZeroModes::never) continue;
        const double whole = from % 2 == 0 ? even_power : from == 1 ? odd_power : odd_power_from_three;
        const int first = from % 2 == 0 ? 0 : std::min(from, 3);
        if (from > first && whole > 0 && degree_power.empty()) return std::nullopt;
        double rest = whole;
        for (int l = first; l < from && l < std::ssize(degree_power); l += 2) rest -= degree_power[l];
        if (from == first || (from <= spectrum_degree + 2 && rest > (estimated ? 2e-3 : 1e-11) * null_risk))
            sum += rest;
    }
    return sum;
}

std::shared_ptr<const Spectrum> spectrum_of(const TruthOptions& truth, const std::stop_token& stop) {
    static Memo<TruthOptions, Spectrum> memo(64);
    return memo.get(truth, [&] { return compute(*ground_truth(truth), stop); });
}

std::optional<double> unlearnable_power(const Learner& learner, const GroundTruth& truth, const Spectrum& spectrum) {
    const InputSpace& space = truth.options().space;
    if (learner.features == FeatureKind::coordinates) return spectrum.nonlinear_power;
    if (learner.features == FeatureKind::polynomials) return truth.function_of_u() ? std::optional(0.0) : std::nullopt;
    if (learner.kernel && !learner.kernel->is_tied_to_input_length(space))
        return spectrum.power_in(learner.kernel->zero_modes(space));
    const auto& frozen = learner.shared_direction;
    const bool within_reach = learner.features == FeatureKind::basis_functions
                                  ? space.circle()
                                  : frozen && !frozen->has_one_kink && truth.direction().size() > 0;
    return within_reach ? std::optional(0.0) : std::nullopt;
}

ZeroModes zero_modes_of(const Learner& learner, const Problem& problem) {
    return learner.kernel && problem.space() != nullptr ? learner.kernel->zero_modes(*problem.space()) : ZeroModes{};
}

}  // namespace descent
