#include "core/theory/verdict.hpp"

#include <fmt/format.h>

#include <cmath>

#include "core/learning/learner.hpp"
#include "core/tasks/formula/ground_truth.hpp"
#include "core/tasks/formula/truth_signs.hpp"
#include "core/theory/spectrum.hpp"

namespace descent {
namespace {

struct VerdictInputs {
    const Learner& learner;
    const std::string& model;  ///< Its name in a sentence, such as "the NTK".
    const GroundTruth& truth;
    const InputSpace& space;
    const Spectrum& spectrum;
};

std::string percent(double share) {
    return share > 0.995 ? fmt::format("{:.4g}%", 100 * share) : fmt::format("{:.2g}%", 100 * share);
}

/// The zero modes in words, such as "the even degrees" or "degrees 3, 5, 7, …".
std::string zero_mode_words(ZeroModes modes) {
    const auto from = [](int first) { return fmt::format("degrees {}, {}, {}, …", first, first + 2, first + 4); };
    if (modes.odd_from == ZeroModes::never) return "the even degrees";
    if (modes.even_from == ZeroModes::never) return modes.odd_from == 1 ? "the odd degrees" : from(modes.odd_from);
    const char* whole = modes.odd_from == 1    ? "the odd degrees or in "
                        : modes.even_from == 0 ? "the even degrees or in "
                                               : "";
    return fmt::format("{}degrees above {}", whole, std::max(modes.odd_from, modes.even_from) - 2);
}

/// Names the few degrees that have most of `floor`, the power that the kernel cannot learn.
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

/// The model's name, with its activation if that is not a rectifier: "the NTK with tanh".
std::string kernel_subject(const VerdictInputs& given, const Kernel& kernel) {
    const bool usual = kernel.activation == nullptr || kernel.activation->rectifier;
    return given.model + (usual ? "" : " with " + kernel.activation->key);
}

std::string verdict_on_length(const VerdictInputs& given, const Kernel& kernel) {
    const Activation& activation = *kernel.activation;
    const std::string model = kernel_subject(given, kernel);
    if (activation.rectifier && given.spectrum.nonlinear_power == 0)
        return fmt::format("Learnable: this function is linear, so {} can learn it.", model);
    return fmt::format(
        "Without a bias, only {}functions that grow in proportion to ‖x‖{} can be learned by {}: for others, turn "
        "on bias.",
        activation.parity == Activation::Parity::even ? "even " : "",
        kernel.homogeneity() == 1 ? "" : fmt::format("^{}", kernel.homogeneity()), model);
}

std::string kernel_verdict(const VerdictInputs& given) {
    const Kernel& kernel = given.learner.kernel.value();
    if (kernel.is_tied_to_input_length(given.space)) return verdict_on_length(given, kernel);
    const std::string model = kernel_subject(given, kernel);
    Kernel unbiased = kernel;
    unbiased.bias = false;
    const ZeroModes own = kernel.zero_modes(given.space);
    // If the bias makes every degree learnable, the verdict says what could not be learned without it.
    const ZeroModes modes = own.empty() && given.space.law->on_sphere ? unbiased.zero_modes(given.space) : own;
    if (modes.empty()) {
        return fmt::format("Learnable: {}any function can be learned by {}.",
                           kernel.bias && kernel.activation != nullptr ? "with a bias, " : "", model);
    }
    const auto floor = given.spectrum.power_in(modes);
    if (!floor)
        return fmt::format("Any part of this function in {} cannot be learned by {}.", zero_mode_words(modes), model);
    if (*floor == 0) {
        return fmt::format("Learnable: no part of this function lies in {}, so {} can learn it.",
                           zero_mode_words(modes), model);
    }
    const std::string share = fmt::format("{} of this function lies in {}", percent(*floor / given.spectrum.null_risk),
                                          missed_degrees(given.spectrum, modes, *floor));
    if (own.empty()) return fmt::format("{}: for {}, the neurons' bias makes that learnable too.", share, model);
    if (kernel.activation->rectifier)
        return fmt::format("{}: for {} without a bias, no n or p gets the error below {:.2g}.", share, model, *floor);
    return fmt::format("{}: for {}{}, nothing in {} can be learned, so no n or p gets the error below {:.2g}.", share,
                       model, kernel.bias ? "" : " and no bias", zero_mode_words(modes), *floor);
}

std::string polynomial_verdict(const VerdictInputs& given) {
    if (!given.truth.function_of_u())
        return fmt::format("Only functions of u alone can be learned by {}, and this one uses other inputs.",
                           given.model);
    const std::string start = fmt::format("Learnable: any function of {} can be learned by {}",
                                          given.truth.options().space.d == 1 ? "x" : "u", given.model);
    double missed = given.spectrum.null_risk;
    for (std::size_t p = 1; p <= given.spectrum.degree_power.size(); ++p) {
        missed -= given.spectrum.degree_power[p - 1];
        if (missed <= 1e-12 * given.spectrum.null_risk)
            return start + fmt::format(", and p = {} is enough for this one.", p);
    }
    return start + ".";
}

std::string linear_verdict(const VerdictInputs& given, double floor) {
    if (floor == 0)
        return fmt::format("Learnable: this function is linear, so {} can learn it once p covers its coordinates.",
                           given.model);
    return fmt::format("{} of this function is not linear: for {}, no n or p gets the error below {:.2g}.",
                       percent(floor / given.spectrum.null_risk), given.model, floor);
}

std::string basis_verdict(const VerdictInputs& given) {
    const std::vector<double> coefficients = given.truth.coefficients(spectrum_degree);
    const std::string start = fmt::format("Learnable: every degree can be learned by {}, and ", given.model);
    std::optional<std::size_t> nearly;
    double missed = given.spectrum.null_risk;
    for (std::size_t p = 1; p <= coefficients.size(); ++p) {
        missed -= coefficients[p - 1] * coefficients[p - 1];
        if (missed <= 1e-12 * given.spectrum.null_risk)
            return start + fmt::format("p = {} is enough for this function.", p);
        if (!nearly && missed <= 0.01 * given.spectrum.null_risk) nearly = p;
    }
    return start + (nearly ? fmt::format("p = {} is enough for 99% of this function.", *nearly)
                           : fmt::format("this function needs p above {}.", coefficients.size()));
}

std::string exponent_verdict(const Spectrum& spectrum, int d) {
    if (!spectrum.information_exponent)
        return fmt::format("The information exponent is above {}: gradient descent will not find the direction.",
                           spectrum_degree);
    const int s = *spectrum.information_exponent;
    std::string text =
        s == 1 ? fmt::format(
                     "Information exponent 1: with a suitable step size, finding the direction takes n growing "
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

std::string direction_verdict(const VerdictInputs& given) {
    if (given.truth.constant()) return "This truth is constant, so there is no direction to find.";
    if (given.truth.direction().size() == 0)
        return fmt::format(
            "This truth has no single direction for {} to find, so Bietti et al.'s theory does not apply, and |m| is "
            "measured against x1 only.",
            given.model);
    if (given.learner.shared_direction->has_one_kink)
        return fmt::format(
            "With τ = 0 all kinks lie at 0, so {} can learn only functions that bend nowhere else: for others, "
            "raise τ.",
            given.model);
    if (!given.spectrum.coefficients.empty() && given.space.standard_normal())
        return exponent_verdict(given.spectrum, given.space.d);
    const std::string found = fmt::format("This truth varies along one direction, so {} can learn it", given.model);
    if (!given.truth.function_of_u()) return found + "; |m| is measured against that direction.";
    return found + ". Bietti et al.'s theory of finding it is for Gaussian inputs" +
           (given.space.decay > 0 ? " without a decay." : ".");
}

std::string no_theory_verdict(const std::string& model, const std::string& inputs) {
    return fmt::format("No theory here says what {} can learn on {}.", model, inputs);
}

std::string model_verdict(const VerdictInputs& given) {
    if (given.learner.shared_direction.has_value()) return direction_verdict(given);
    if (given.learner.averages_nearby)
        return fmt::format(
            "Learnable: any function can be learned by {}, but the samples needed grow exponentially "
            "with d.",
            given.model);
    const auto floor = unlearnable_power(given.learner, given.truth, given.spectrum);
    std::string text = given.learner.kernel                                 ? kernel_verdict(given)
                       : given.learner.features == FeatureKind::polynomials ? polynomial_verdict(given)
                       : !floor ? no_theory_verdict(given.model, given.space.law->name)
                       : given.learner.features == FeatureKind::coordinates ? linear_verdict(given, *floor)
                                                                            : basis_verdict(given);
    if (const auto s = given.spectrum.information_exponent)
        text += fmt::format(" Information exponent {}, which matters only to a model that learns the hidden direction.",
                            *s);
    return text;
}

}  // namespace

std::string verdict(const Resolved& values, const std::stop_token& stop) {
    const Learner& learner = values.learner();
    if (learner.own_truth && values.has_truth())
        return "This curve ignores the formula. It learns a pseudo truth, which is made of its own neurons.";
    const Problem problem = values.stated_problem();
    const auto truth = problem.truth();
    const auto spectrum = truth ? spectrum_of(truth->options(), stop) : nullptr;
    if (const std::string reason = learner.why_not_applicable(problem); !reason.empty())
        return "This curve does not apply here: " + reason + ".";
    if (!truth) return no_theory_verdict(values.model().called, problem.task->name());
    if (problem.task->labels_by_sign()) {
        return fmt::format(
            "The formula is positive on {:.0f}% of the inputs, so predicting the commoner class gets {:.0f}% wrong.",
            100 * truth_signs(truth->options()).positive_share, 100 * (1 - problem.task->commonest_share()));
    }
    if (spectrum->null_risk == 0) {
        return spectrum->estimated
                   ? "This truth is zero wherever it was sampled, so a model will see almost only noise."
                   : "This truth is zero, up to rounding errors: all that a model can fit is noise.";
    }
    const std::string text = model_verdict({learner, values.model().called, *truth, truth->options().space, *spectrum});
    return spectrum->estimated ? text + " (Estimated by sampling.)" : text;
}

}  // namespace descent
