#include "core/theory/bounds.hpp"

#include <fmt/format.h>

#include <numbers>
#include <numeric>

#include "core/learning/learner.hpp"
#include "core/math/linear_algebra/factorisations.hpp"
#include "core/math/linear_algebra/gram_solver.hpp"
#include "core/tasks/formula/ground_truth.hpp"
#include "core/tasks/run_data.hpp"
#include "core/theory/spectrum.hpp"

namespace descent {
namespace {

using std::numbers::pi;

double j_factor(double n, double d, double m) {
    return std::exp((2 * d + 5.5) * std::numbers::ln2 + 0.5 * d * std::log(d) + (2 + 1 / m) * (d - 1) * std::log(n));
}

double width_needed(double n, double d, double m) {
    return 6 * j_factor(n, d, m) * std::log(4 * std::pow(n, 1 + 1 / m));
}

/// The norms of g = Σ f_l/λ_l, cut at a degree.
SourceNorms series_norms(const GroundTruth& truth, int degree) {
    const InputSpace& space = truth.options().space;
    const LineBasis basis = space.basis(degree);
    const auto eigenvalues = relu_ntk(false).eigenvalues(space.d, spectrum_degree);
    std::vector<double> series = truth.coefficients(degree);
    for (int k = 0; k < basis.size(); ++k) {
        const double eigenvalue = (*eigenvalues)[basis.degree_of(k)];
        const bool present = eigenvalue > 0 && std::abs(series[k]) > 1e-11 * std::sqrt(truth.moments().null_risk);
        series[k] = present ? series[k] / eigenvalue : 0;
    }
    std::vector<double> values(series.size());
    const auto g = [&](double t) {
        basis.evaluate(t, values);
        return std::abs(std::inner_product(series.begin(), series.end(), values.begin(), 0.0));
    };
    SourceNorms norms{.sup = std::max(g(1), g(-1))};
    for (const QuadratureNode& node : space.line_quadrature([](double) { return 1.0; }).nodes) {
        const double value = g(node.position);
        norms = {std::max(norms.sup, value), norms.l1 + node.weight * value};
    }
    return norms;
}

/// The norms of the g that gives this truth. If they are unknown they are NaN, and the reason is added to `failed`. g
/// counts as unbounded if its maximum still grows with the degree at which its series is cut.
SourceNorms source_norms(const Problem& problem, std::vector<std::string>& failed, const std::stop_token& stop) {
    const auto truth = problem.truth();
    if (truth->source_norms()) return *truth->source_norms();
    if (spectrum_of(truth->options(), stop)->odd_power_from_three > 0) {
        failed.emplace_back("the truth has power in degrees 3, 5, 7, …, so no g gives it");
        return {NAN, NAN};
    }
    if (!truth->on_line()) {
        failed.emplace_back("‖g‖∞ is not known for a truth in several coordinates");
        return {NAN, NAN};
    }
    const SourceNorms fine = series_norms(*truth, spectrum_degree);
    return fine.sup <= 1.2 * series_norms(*truth, spectrum_degree / 2).sup ? fine : SourceNorms{INFINITY, NAN};
}

}  // namespace

double TheoremOne::failure_probability() const {
    return 2 * std::exp(2) * (terms[3] + terms[4] + terms[5]) + terms[6];
}

TheoremOne theorem_one(const Resolved& values, const std::stop_token& stop) {
    const Problem problem = values.stated_problem();
    const Learner& learner = values.learner();
    const auto& tangent = learner.tangent;
    const double n = problem.n;
    const double d = problem.d();
    const double p = tangent ? tangent->width : values.number("p");
    TheoremOne out;
    std::vector<std::string>& failed = out.failed_conditions;
    const SourceNorms g = learner.own_truth ? *learner.own_truth : source_norms(problem, failed, stop);
    out.g_sup = g.sup;
    out.g_l1 = g.l1;
    out.width_needed = width_needed(n, d, 1);
    out.least_width_needed = width_needed(n, d, std::max(1.0, std::log(n) / std::log(pi / 2)));
    if (std::isinf(g.sup)) failed.emplace_back("g is not bounded (Proposition 54 gives a slower rate for a δ)");
    if (n < 2 || d > std::pow(n, 4)) failed.emplace_back("it needs n ≥ 2 and d ≤ n⁴");
    if (!tangent) {
        failed.push_back("it is about the NTK, not " + values.model().called);
    } else if (!tangent->rectified) {
        failed.emplace_back("it is about ReLU neurons");
    } else if (learner.bias || !learner.regression->ridgeless()) {
        failed.emplace_back("it is about the NTK without bias or ridge");
    } else if (learner.steps) {
        failed.emplace_back("it is about the exact fit, which gradient descent only approaches");
    }
    if (p < out.width_needed) {
        failed.push_back(std::isfinite(out.width_needed)
                             ? fmt::format("it needs p ≥ {:.2g} (and no choice of m brings that below {:.2g})",
                                           out.width_needed, out.least_width_needed)
                             : "it needs a p beyond 1e308");
    }
    const double amplification = std::sqrt(j_factor(n, d, 1) * n);
    const double noise_norm = std::sqrt(problem.noise_variance() * n);
    out.terms = {std::pow(n, -0.25),
                 std::isinf(p) ? 0 : (1 + amplification) * std::pow(p, -0.25),
                 noise_norm > 0 ? amplification * noise_norm : 0,
                 std::exp(-std::sqrt(n) / (8 * g.sup * g.sup)),
                 std::exp(-std::sqrt(p) / (8 * g.l1 * g.l1)),
                 std::exp(-std::sqrt(p) / (8 * n * g.l1 * g.l1)),
                 4 / n};
    return out;
}

std::optional<EquationEleven> equation_eleven(const Resolved& values, std::uint64_t seed, const std::stop_token& stop) {
    Problem problem = values.stated_problem();
    if (problem.n > 2000 || values.learner().own_truth) return std::nullopt;
    problem.test_points = 1;
    const RunData data(problem, seed, 0, stop);
    const bool bias = values.learner().bias;
    const Matrix gram = relu_ntk(bias).gram(data.embedded(data.train().x, bias), stop);
    GramSolver solver({stop});
    if (!solver.prepare(gram, 0, 1e-15)) return std::nullopt;
    const double least = symmetric_eigen(gram, false).values[0];
    const Vector y = data.train().labels();
    const double n = problem.n;
    return EquationEleven{std::sqrt(2 * y.dot(solver.solve(y)) / n), std::sqrt(std::log(n / (0.1 * least)) / n), least};
}

}  // namespace descent
