#include "core/theory/verdict.hpp"

#include <fmt/format.h>

#include <cmath>

namespace descent {
namespace {

std::string percent(double share) {
    return share > 0.995 ? fmt::format("{:.4g}%", 100 * share) : fmt::format("{:.2g}%", 100 * share);
}

std::string sphere_verdict(const Spectrum& spectrum, bool bias) {
    const double floor = spectrum.odd_power_from_three;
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
    if (spectrum.coefficients.empty()) {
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
            spectrum.coefficients[s], percent(share));
    }
    return text;
}

}  // namespace

std::string verdict(const InputSpace& space, const Spectrum& spectrum, bool bias) {
    if (spectrum.null_risk == 0) return "This truth is zero: all that a model can fit is noise.";
    const std::string text = space.law->on_sphere ? sphere_verdict(spectrum, bias)
                             : space.law->standard_normal
                                 ? gaussian_verdict(spectrum, space.d)
                                 : fmt::format("Neither paper's theory covers {}.", space.law->name);
    return spectrum.estimated ? text + " (Estimated by sampling.)" : text;
}

}  // namespace descent
