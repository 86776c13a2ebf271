// Builds the quadrature rule along a truth's line, so that it misses none of the truth's narrow features.
#include <algorithm>
#include <cmath>

#include "core/tasks/formula/ground_truth.hpp"
#include "core/tasks/formula/integration_points.hpp"

namespace descent {
namespace {

bool same_moments(const Quadrature& a, const Quadrature& b) {
    const auto moments = [](const Quadrature& rule) {
        Eigen::Vector2d sums = Eigen::Vector2d::Zero();
        for (const QuadratureNode& node : rule.nodes) sums += node.weight * node.value * Eigen::Vector2d(1, node.value);
        return sums;
    };
    const Eigen::Vector2d found = moments(b);
    const Eigen::Vector2d gap = (moments(a) - found).cwiseAbs();
    return gap[0] <= 1e-8 * std::sqrt(found[1]) && gap[1] <= 1e-8 * found[1];
}

/// Whether the highest peak of |f| has a flat top. A narrow bump has one, and a pole does not.
bool has_flat_peak(const Quadrature& rule, const RealFunction& f) {
    const QuadratureNode peak =
        std::ranges::max(rule.nodes, {}, [](const QuadratureNode& node) { return std::abs(node.value); });
    return 1.1 * std::max(std::abs(f(peak.position - 1e-9)), std::abs(f(peak.position + 1e-9))) > std::abs(peak.value);
}

Quadrature sampled_rule(const InputSpace& space, const RealFunction& f) {
    const auto [x, weights] =
        integration_points(space, space.circle() ? std::vector{0, 1} : std::vector{0}, Index{1} << 16);
    Quadrature rule;
    for (Index k = 0; k < x.rows(); ++k) {
        const double t = space.circle() ? std::atan2(x(k, 1), x(k, 0)) : x(k, 0);
        rule.nodes.push_back({t, weights[k], f(t)});
    }
    return rule;
}

/// Whether the sample's mean square differs from the rule's by more than its own error explains.
bool contradicts(const Quadrature& sample, const Quadrature& rule) {
    double excess = 0;
    double variance = 0;
    for (const QuadratureNode& node : rule.nodes) excess -= node.weight * node.value * node.value;
    for (const QuadratureNode& node : sample.nodes) {
        excess += node.weight * node.value * node.value;
        variance += std::pow(node.weight * node.value * node.value, 2);
    }
    return std::abs(excess) > 3 * std::sqrt(variance);
}

}  // namespace

/// Returns the zeros and dips of the formula's inner terms, which is where a narrow feature can be.
std::vector<double> GroundTruth::find_landmarks(const Quadrature& plain) const {
    constexpr std::size_t most_terms = 200;
    constexpr std::size_t most_landmarks = 200;
    std::vector<double> grid;
    for (const QuadratureNode& node : plain.nodes) grid.push_back(node.position);
    std::ranges::sort(grid);
    const std::size_t stride = grid.size() / 1000 + 1;
    for (std::size_t k = 0; k * stride < grid.size(); ++k) grid[k] = grid[k * stride];
    grid.resize((grid.size() + stride - 1) / stride);

    // Inner terms come first, so that the zero of u − 0.37 is among the points at which |u − 0.37| − 0.001 is tried.
    std::vector<double> found;
    for (std::size_t k = 0; k < std::min(line_formula_.terms.size(), most_terms); ++k) {
        Formula term = line_formula_;
        term.expression = line_formula_.terms[k];
        Evaluator evaluate(term);
        for (const double place : zeros_and_dips([&](double t) { return formula_on_line(evaluate, t); }, grid)) {
            if (found.size() == most_landmarks || std::ranges::count(found, place) > 0) continue;
            found.push_back(place);
            grid.insert(std::ranges::lower_bound(grid, place), place);
        }
    }
    return found;
}

Quadrature GroundTruth::line_rule() {
    const RealFunction f = line_function();
    Quadrature rule = options_.space.line_quadrature(f, landmarks_);
    if (!includes_formula_ || rule.not_finite_at) return rule;

    std::vector<double> landmarks = find_landmarks(rule);
    if (landmarks.empty()) return rule;
    const bool may_have_more = landmarks.size() >= 20;
    // The plain rule can mistake a narrow bump for a pole, if its first panels saw only the bump's foot.
    Quadrature guided = options_.space.line_quadrature(f, landmarks);
    if (!guided.not_finite_at && !guided.unbounded_at &&
        (rule.unbounded_at ? has_flat_peak(guided, f) : !same_moments(rule, guided))) {
        rule = std::move(guided);
        landmarks_ = std::move(landmarks);
    }
    if (!may_have_more || rule.unbounded_at) return rule;

    Quadrature sample = sampled_rule(options_.space, f);
    sampled_ = sampled_ || contradicts(sample, rule);
    return sampled_ ? sample : rule;
}

}  // namespace descent
