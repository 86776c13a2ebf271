#include "core/theory/verdict.hpp"

#include <fmt/format.h>

#include <cmath>

#include "core/learning/learner.hpp"
#include "core/tasks/formula/ground_truth.hpp"
#include "core/theory/spectrum.hpp"

namespace descent {
namespace {

struct Case {
    const Learner& learner;
    const std::string& model;  ///< As a sentence calls it.
    const GroundTruth& truth;
    const InputSpace& space;
    const Spectrum& spectrum;
};

std::string percent(double share) {
    return share > 0.995 ? fmt::format("{:.4g}%", 100 * share) : fmt::format("{:.2g}%", 100 * share);
}

/// "the even degrees", "degrees 3, 5, 7, …".
std::string zero_mode_words(ZeroModes modes) {
    const auto from = [](int first) { return fmt::format("degrees {}, {}, {}, …", first, first + 2, first + 4); };
    if (modes.odd_from == ZeroModes::never) return "the even degrees";
    if (modes.even_from == ZeroModes::never) return modes.odd_from == 1 ? "the odd degrees" : from(modes.odd_from);
    return fmt::format("{}degrees above {}", modes.odd_from == 1 ? "the odd degrees or in " : "", modes.even_from - 2);
}

/// The few zero modes that hold most of the floor.
std::string missed_degrees(const Spectrum& spectrum, ZeroModes modes, double floor) {
    std::vector<int> degrees;
    double listed = 0;
    for (int l = 0; l < std::ssize(spectrum.degree_power) && degrees.size() < 4; ++l) {
        if (!modes.contains(l) || spectrum.degree_power[l] < 0.005 * floor) continue;
        degrees.push_back(l);
        listed += spectrum.degree_power[l];
    }
    std::string where = degrees.size() == 1 && listed > 0.99 * floor ? "degree " : "degrees ";
    for (const int degree : degrees) where += fmt::format("{}{}", degree == degrees.front() ? "" : ", ", degree);
    if (listed > 0.99 * floor) return where;
    if (spectrum.degree_power.empty()) return zero_mode_words(modes);
    return degrees.empty() ? "high degrees" : where + ", …";
}

/// "the NTK with tanh".
std::string kernel_subject(const Case& of, const Kernel& kernel) {
    const bool usual = kernel.activation == nullptr || kernel.activation->rectifier;
    return of.model + (usual ? "" : " with " + kernel.activation->key);
}

std::string verdict_on_length(const Case& of, const Kernel& kernel) {
    const Activation& activation = *kernel.activation;
    const std::string model = kernel_subject(of, kernel);
    if (activation.rectifier && of.spectrum.nonlinear_power == 0)
        return fmt::format("Learnable: this function is linear, so it is within reach of {}.", model);
    return fmt::format(
        "Without a bias, only {}functions that grow in proportion to ‖x‖{} can be within reach of {}: for others, turn "
        "on bias.",
        activation.parity == Activation::Parity::even ? "even " : "",
        kernel.homogeneity() == 1 ? "" : fmt::format("^{}", kernel.homogeneity()), model);
}

std::string kernel_verdict(const Case& of) {
    const Kernel& kernel = of.learner.kernel.value();
    if (kernel.ties_to_length(of.space)) return verdict_on_length(of, kernel);
    const std::string model = kernel_subject(of, kernel);
    Kernel unbiased = kernel;
    unbiased.bias = false;
    const ZeroModes own = kernel.zero_modes(of.space);
    // Where the bias has closed every gap, it is told what that has gained.
    const ZeroModes modes = own.empty() && of.space.law->on_sphere ? unbiased.zero_modes(of.space) : own;
    if (modes.empty()) {
        return fmt::format("Learnable: {}any function is within reach of {}.",
                           kernel.bias && kernel.activation != nullptr ? "with a bias, " : "", model);
    }
    const auto floor = of.spectrum.power_in(modes);
    if (!floor) return fmt::format("Whatever lies in {} is out of reach of {}.", zero_mode_words(modes), model);
    if (*floor == 0) {
        return fmt::format("Learnable: nothing of this function lies in {}, so it is within reach of {}.",
                           zero_mode_words(modes), model);
    }
    const std::string share = fmt::format("{} of this function lies in {}", percent(*floor / of.spectrum.null_risk),
                                          missed_degrees(of.spectrum, modes, *floor));
    if (own.empty()) return fmt::format("{}: for {}, the neurons' bias makes that learnable too.", share, model);
    if (kernel.activation->rectifier)
        return fmt::format("{}: for {} without a bias, no n or p gets the error below {:.2g}.", share, model, *floor);
    return fmt::format("{}: for {}{}, nothing in {} can be learned, so no n or p gets the error below {:.2g}.", share,
                       model, kernel.bias ? "" : " and no bias", zero_mode_words(modes), *floor);
}

std::string polynomial_verdict(const Case& of) {
    if (!of.truth.function_of_u())
        return fmt::format("Only functions of u alone are within reach of {}, and this one names other inputs.",
                           of.model);
    const std::string start = fmt::format("Learnable: any function of u is within reach of {}", of.model);
    double missed = of.spectrum.null_risk;
    for (std::size_t p = 1; p <= of.spectrum.degree_power.size(); ++p) {
        missed -= of.spectrum.degree_power[p - 1];
        if (missed <= 1e-12 * of.spectrum.null_risk) return start + fmt::format(", and p = {} holds this one.", p);
    }
    return start + ".";
}

std::string linear_verdict(const Case& of, double floor) {
    if (floor == 0)
        return fmt::format(
            "Learnable: this function is linear, so it is within reach of {} once p covers its coordinates.", of.model);
    return fmt::format("{} of this function is not linear: for {}, no n or p gets the error below {:.2g}.",
                       percent(floor / of.spectrum.null_risk), of.model, floor);
}

std::string basis_verdict(const Case& of) {
    const std::vector<double> coefficients = of.truth.coefficients(spectrum_degree);
    const std::string start = fmt::format("Learnable: every degree is within reach of {}, and ", of.model);
    std::optional<std::size_t> nearly;
    double missed = of.spectrum.null_risk;
    for (std::size_t p = 1; p <= coefficients.size(); ++p) {
        missed -= coefficients[p - 1] * coefficients[p - 1];
        if (missed <= 1e-12 * of.spectrum.null_risk) return start + fmt::format("p = {} holds this function.", p);
        if (!nearly && missed <= 0.01 * of.spectrum.null_risk) nearly = p;
    }
    return start + (nearly ? fmt::format("p = {} holds 99% of this function.", *nearly)
                           : fmt::format("this function needs p above {}.", coefficients.size()));
}

std::string exponent_verdict(const Spectrum& spectrum, int d) {
    if (!spectrum.information_exponent)
        return fmt::format("The information exponent is above {}: descent will not find the direction.",
                           spectrum_degree);
    const int s = *spectrum.information_exponent;
    std::string text =
        s == 1 ? fmt::format(
                     "Information exponent 1: with a step that suits the labels, finding the direction takes n growing "
                     "about like d (here {}).",
                     d)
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

std::string direction_verdict(const Case& of) {
    if (of.truth.constant()) return "This truth is constant, so there is no direction to find.";
    if (of.truth.direction().size() == 0)
        return fmt::format(
            "This truth has no single direction for {} to find, so Bietti et al.'s theory does not apply, and |m| is "
            "measured against x1 only.",
            of.model);
    if (of.learner.shared_direction->has_one_kink)
        return fmt::format(
            "With τ = 0 all kinks lie at 0, so only links that bend there alone are within reach of {}: for others, "
            "raise τ.",
            of.model);
    if (!of.spectrum.coefficients.empty() && of.space.standard_normal())
        return exponent_verdict(of.spectrum, of.space.d);
    const std::string found =
        fmt::format("This truth varies along one direction, so it is within reach of {}", of.model);
    if (!of.truth.function_of_u()) return found + "; |m| is measured against that direction.";
    return found + ". Bietti et al.'s theory of finding it is for Gaussian inputs" +
           (of.space.decay > 0 ? " without a decay." : ".");
}

std::string model_verdict(const Case& of) {
    if (of.learner.shared_direction.has_value()) return direction_verdict(of);
    const auto floor = unlearnable_power(of.learner, of.truth, of.spectrum);
    std::string text =
        of.learner.kernel                                 ? kernel_verdict(of)
        : of.learner.features == FeatureKind::polynomials ? polynomial_verdict(of)
        : !floor ? fmt::format("No theory here says what is within reach of {} on {}.", of.model, of.space.law->name)
        : of.learner.features == FeatureKind::coordinates ? linear_verdict(of, *floor)
                                                          : basis_verdict(of);
    if (const auto s = of.spectrum.information_exponent)
        text += fmt::format(" Information exponent {}, which matters only to a model that seeks the direction.", *s);
    return text;
}

}  // namespace

std::string verdict(const Resolved& values, const std::stop_token& stop) {
    const Learner& learner = values.learner();
    if (learner.own_truth)
        return "This curve ignores the formula. It learns a pseudo truth, which is made of its own neurons.";
    const Problem problem = values.stated_problem();
    const auto truth = problem.truth();
    const auto spectrum = spectrum_of(truth->options(), stop);
    if (const std::string why_not_applicable = learner.why_not_applicable(problem); !why_not_applicable.empty())
        return "This curve does not apply here: " + why_not_applicable + ".";
    if (spectrum->null_risk == 0) {
        return spectrum->estimated
                   ? "This truth is zero wherever it was sampled, so a model will see next to nothing but noise."
                   : "This truth is zero, to rounding: all that a model can fit is noise.";
    }
    const std::string text = model_verdict({learner, values.model().called, *truth, truth->options().space, *spectrum});
    return spectrum->estimated ? text + " (Estimated by sampling.)" : text;
}

}  // namespace descent
