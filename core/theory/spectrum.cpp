#include "core/theory/spectrum.hpp"

#include <fmt/core.h>

#include <numbers>

#include "core/models/population.hpp"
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
    const LineBasis basis(space, 1);
    std::vector<double> values(basis.size());
    double floor = 0;
    for (const QuadratureNode& node : line_quadrature(space, odd).nodes) {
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
    const bool sphere = space.law == InputLaw::sphere;
    if (!sphere && !truth.function_of_u()) return out;
    if (out.estimated) {
        const PowerEstimate estimate = estimate_degree_power(truth, spectrum_degree, stop);
        out.degree_power = estimate.power;
        out.standard_error = estimate.standard_error;
        out.unlearnable_power = moments.odd_power - moments.linear_power.sum();
        if (out.unlearnable_power < 2e-4 * out.null_risk) out.unlearnable_power = 0;
        return out;
    }
    std::vector<double> coefficients = truth.coefficients(spectrum_degree);
    const double rounding = 1e-12 * std::sqrt(out.null_risk);
    const LineBasis basis(space, spectrum_degree);
    out.degree_power.resize(spectrum_degree + 1);
    for (int k = 0; k < basis.size(); ++k) {
        if (std::abs(coefficients[k]) < rounding) coefficients[k] = 0;
        out.degree_power[basis.degree_of(k)] += coefficients[k] * coefficients[k];
    }
    if (sphere) {
        const double floor = exact_floor(truth, coefficients);
        out.unlearnable_power = floor > 1e-16 * out.null_risk ? floor : 0;
    } else {
        out.information_exponent = information_exponent(coefficients, out.null_risk);
        out.hermite = std::move(coefficients);
    }
    return out;
}

std::string percent(double share) {
    return share > 0.995 ? fmt::format("{:.4g}%", 100 * share) : fmt::format("{:.2g}%", 100 * share);
}

std::string sphere_verdict(const Spectrum& spectrum, bool bias) {
    const double floor = spectrum.unlearnable_power;
    if (floor == 0)
        return "Learnable: nothing of this function lies in degrees 3, 5, 7, …, so the NTK's error can fall to zero.";
    std::vector<int> degrees;
    double listed = 0;
    for (int l = 3; l <= spectrum_degree && degrees.size() < 4; l += 2) {
        if (spectrum.degree_power[l] < 0.005 * floor) continue;
        degrees.push_back(l);
        listed += spectrum.degree_power[l];
    }
    std::string where = degrees.size() == 1 && listed > 0.99 * floor ? "degree " : "degrees ";
    for (const int degree : degrees) where += fmt::format("{}{}", degree == degrees.front() ? "" : ", ", degree);
    if (listed <= 0.99 * floor) where = degrees.empty() ? "high odd degrees" : where + ", …";
    const std::string share = fmt::format("{} of this function lies in {}", percent(floor / spectrum.null_risk), where);
    return bias ? share + ": the neurons' bias makes that learnable too."
                : share + fmt::format(": without a bias no n or p gets the error below {:.2g}.", floor);
}

std::string gaussian_verdict(const Spectrum& spectrum, int d) {
    if (spectrum.hermite.empty()) {
        return "This truth is no function of u alone, so paper B's theory does not apply: there is no link to expand, "
               "and |m| is measured against x1 only.";
    }
    if (!spectrum.information_exponent) {
        const bool constant = spectrum.degree_power[0] > (1 - 1e-9) * spectrum.null_risk;
        return constant ? "This truth is constant, so there is no direction to find."
                        : fmt::format("The information exponent is above {}: descent will not find the direction.",
                                      spectrum_degree);
    }
    const int s = *spectrum.information_exponent;
    std::string text =
        s == 1 ? fmt::format(
                     "Information exponent 1: the direction is easy to find, with n growing about like d (here {}).", d)
               : fmt::format(
                     "Information exponent {0}: finding the direction takes n growing about like d^{0} (here {1:.3g}).",
                     s, std::pow(d, s));
    const double share = spectrum.degree_power[s] / (spectrum.null_risk - spectrum.degree_power[0]);
    if (share < 0.01) {
        text += fmt::format(
            " But its leading coefficient, {:.2g}, is tiny ({} of the variance), so it behaves like a higher exponent.",
            spectrum.hermite[s], percent(share));
    }
    return text;
}

}  // namespace

std::shared_ptr<const Spectrum> spectrum_of(const TruthOptions& truth, const std::stop_token& stop) {
    static Memo<TruthOptions, Spectrum> memo(64);
    return memo.get(truth, [&] { return compute(*ground_truth(truth), stop); });
}

std::string verdict(const TruthOptions& truth, const Spectrum& spectrum, bool bias) {
    if (spectrum.null_risk == 0) return "This truth is zero: all that a model can fit is noise.";
    const std::string text = truth.space.law == InputLaw::sphere ? sphere_verdict(spectrum, bias)
                                                                 : gaussian_verdict(spectrum, truth.space.d);
    return spectrum.estimated ? text + " (Estimated by sampling.)" : text;
}

}  // namespace descent
