#include "core/theory/analysis.hpp"

#include <fmt/format.h>

#include <cmath>

#include "core/base/text/json.hpp"
#include "core/base/text/spelling.hpp"
#include "core/learning/learner.hpp"
#include "core/tasks/formula/ground_truth.hpp"
#include "core/theory/verdict.hpp"

namespace descent {
namespace {

std::string term_text(double value) {
    return std::isnan(value) ? "unknown" : std::isinf(value) ? "∞" : fmt::format("{:.3g}", value);
}

}  // namespace

Analysis analyse(const Resolved& values, std::uint64_t seed, bool with_bounds, const std::stop_token& stop) {
    const Learner& learner = values.learner();
    Analysis out{.kernel = learner.kernel.value_or(relu_ntk(false)), .verdict = verdict(values, stop)};
    if (!values.has_truth()) {
        out.spectrum.null_risk = values.task().null_risk();
        return out;
    }
    const TruthOptions truth = values.stated_truth();
    out.law = truth.space.law;
    out.spectrum = *spectrum_of(truth, stop);
    out.unlearnable_power = unlearnable_power(learner, *ground_truth(truth), out.spectrum);
    out.about_tangent_model = learner.tangent && learner.tangent->rectified;
    if (!truth.space.law->on_sphere) return out;
    out.kernel_eigenvalues = *out.kernel.eigenvalues(truth.space.d, spectrum_degree);
    if (with_bounds && values.task().classes() == 0) {
        out.theorem = theorem_one(values, stop);
        out.equation = equation_eleven(values, seed, stop);
    }
    return out;
}

std::string analysis_json(const Analysis& analysis) {
    const Spectrum& spectrum = analysis.spectrum;
    Json json = {{"null_risk", spectrum.null_risk}, {"verdict", analysis.verdict}, {"estimated", spectrum.estimated}};
    const Json unlearnable = analysis.unlearnable_power ? Json(*analysis.unlearnable_power) : Json();
    if (analysis.law && analysis.law->on_sphere) {
        if (spectrum.estimated) json["standard_error"] = spectrum.standard_error;
        json["unlearnable_power"] = unlearnable;
        json["degree_power"] = spectrum.degree_power;
        json["kernel"] = analysis.kernel.kind->short_name;
        json["kernel_eigenvalues"] = analysis.kernel_eigenvalues;
    } else if (analysis.law && analysis.law->normal) {
        json["information_exponent"] = spectrum.information_exponent ? Json(*spectrum.information_exponent) : Json();
        json["hermite"] = spectrum.coefficients.empty() ? Json() : Json(spectrum.coefficients);
    } else if (!spectrum.degree_power.empty()) {
        json["degree_power"] = spectrum.degree_power;
    }
    if (analysis.unlearnable_power) json["unlearnable_power"] = unlearnable;
    if (const auto& theorem = analysis.theorem) {
        json["theorem_1"] = {{"applies", theorem->failed_conditions.empty()},
                             {"failed_conditions", theorem->failed_conditions},
                             {"terms", theorem->terms},
                             {"error_bound", theorem->error_bound()},
                             {"failure_probability", theorem->failure_probability()},
                             {"g_sup", theorem->g_sup},
                             {"g_l1", theorem->g_l1},
                             {"width_needed", theorem->width_needed},
                             {"least_width_needed", theorem->least_width_needed}};
    }
    if (const auto& equation = analysis.equation) {
        json["equation_11"] = {{"complexity", equation->complexity},
                               {"confidence", equation->confidence},
                               {"min_eig", equation->least_eigenvalue}};
    }
    return json.dump(2) + "\n";
}

std::string bounds_text(const Analysis& analysis) {
    if (!analysis.theorem) {
        return "Ju et al.'s eigenvalues, error floor and bounds hold for inputs on the sphere, so they do not apply "
               "to " +
               (analysis.law ? analysis.law->name : "this task") + ".";
    }
    if (!analysis.about_tangent_model)
        return "Ju et al.'s Theorem 1 and Eq. 11 are about the NTK of ReLU neurons: select such a curve to see their "
               "terms.";
    const TheoremOne& theorem = *analysis.theorem;
    const auto& terms = theorem.terms;
    std::string text = theorem.failed_conditions.empty()
                           ? "The conditions of Theorem 1 hold."
                           : fmt::format("Theorem 1 does not apply here: {}.", joined(theorem.failed_conditions, "; "));
    text += fmt::format(
        "\n\nIts terms, at m = 1 and q = 2, with ‖g‖∞ = {} and ‖g‖₁ = {}: the error is at most {} (samples) + {} "
        "(width) + {} (noise), "
        "except with probability 2e²·({} + {} + {}) + {} = {}{}.",
        term_text(theorem.g_sup), term_text(theorem.g_l1), term_text(terms[0]), term_text(terms[1]),
        term_text(terms[2]), term_text(terms[3]), term_text(terms[4]), term_text(terms[5]), term_text(terms[6]),
        term_text(theorem.failure_probability()),
        theorem.failure_probability() >= 1 ? ", so the bound guarantees nothing" : "");
    if (!analysis.equation)
        return text +
               "\n\nEq. 11 is computed only if the truth is a formula, n ≤ 2000, and the kernel matrix H∞ can be "
               "inverted.";
    return text + fmt::format(
                      "\n\nEq. 11, on the data of run 0 with ζ = 0.1: for a very wide network trained to the end, the "
                      "mean absolute error is at most {} + O({}). "
                      "The least eigenvalue of H∞ is {}.",
                      term_text(analysis.equation->complexity), term_text(analysis.equation->confidence),
                      term_text(analysis.equation->least_eigenvalue));
}

}  // namespace descent
