#include "core/math/quadrature.hpp"

#include <algorithm>
#include <array>
#include <boost/math/quadrature/gauss.hpp>
#include <boost/math/tools/minima.hpp>
#include <cmath>
#include <deque>
#include <set>

namespace descent {
namespace {

constexpr int rule_order = 15;
constexpr int deepest = 36;
constexpr std::size_t most_panels = 20000;

// A panel's ends are evaluated from just inside, so that a jump or a 0/0 exactly on its edge does no harm.
constexpr double end_position = 1 - 1e-9;

/// The Gauss–Legendre rule on [−1, 1].
struct ReferencePanel {
    ReferencePanel() {
        using Gauss = boost::math::quadrature::gauss<double, rule_order>;
        for (int k = 0; k <= rule_order / 2; ++k) {
            nodes[rule_order / 2 + k] = Gauss::abscissa()[k];
            nodes[rule_order / 2 - k] = -Gauss::abscissa()[k];
            weights[rule_order / 2 + k] = weights[rule_order / 2 - k] = Gauss::weights()[k];
        }
        for (int k = 0; k < rule_order; ++k) {
            to_right_end[k] = 1;
            for (int other = 0; other < rule_order; ++other) {
                if (other != k) to_right_end[k] *= (end_position - nodes[other]) / (nodes[k] - nodes[other]);
            }
        }
    }

    std::array<double, rule_order> nodes{};
    std::array<double, rule_order> weights{};
    std::array<double, rule_order> to_right_end{};  ///< Lagrange weights that extrapolate from the nodes to the end.
};

struct Panel {
    double centre;
    double half_width;
    int depth;
    std::array<QuadratureNode, rule_order> nodes{};
    double square = 0;     ///< The panel's part of the mean square.
    double roughness = 0;  ///< How far the interpolating polynomial misses f at the ends.
    double heaviest = 0;   ///< The largest density at its nodes.
};

// Evaluates f on the panel, and estimates the error by extrapolating to the panel's ends. The usual estimate, the
// difference of two rules, would miss a jump between the last node and the end.
void measure(Panel& panel, const RealFunction& f, const RealFunction& density, Quadrature& out) {
    static const ReferencePanel reference;
    const auto defined = [](double value) { return std::isfinite(value) ? value : 0; };
    double left = -defined(f(panel.centre - end_position * panel.half_width));
    double right = -defined(f(panel.centre + end_position * panel.half_width));
    for (int k = 0; k < rule_order; ++k) {
        const double position = panel.centre + reference.nodes[k] * panel.half_width;
        const double mass = density(position);
        double value = f(position);
        if (!std::isfinite(value)) {
            // Overflow where no sample will ever fall, and a lone 0/0, are harmless.
            const double beside = f(position + 1e-3 * panel.half_width);
            if (!std::isfinite(beside) && mass > 1e-30 && (!out.not_finite_at || mass > density(*out.not_finite_at))) {
                out.not_finite_at = position;
            }
            value = defined(beside);
        }
        panel.nodes[k] = {position, reference.weights[k] * panel.half_width * mass, value};
        panel.square += panel.nodes[k].weight * value * value;
        panel.heaviest = std::max(panel.heaviest, mass);
        left += reference.to_right_end[rule_order - 1 - k] * value;
        right += reference.to_right_end[k] * value;
    }
    panel.roughness = std::max(std::abs(left), std::abs(right));
}

}  // namespace

double bisect(const std::function<bool(double)>& holds, double low, double high, int halvings) {
    for (int halving = 0; halving < halvings; ++halving) {
        const double middle = (low + high) / 2;
        (holds(middle) ? low : high) = middle;
    }
    return low;
}

std::vector<double> zeros_and_dips(const RealFunction& f, const std::vector<double>& points) {
    std::vector<double> values(points.size());
    std::ranges::transform(points, values.begin(), f);
    std::vector<double> out;
    for (std::size_t k = 1; k < points.size(); ++k) {
        const double low = points[k - 1];
        if ((values[k - 1] > 0) != (values[k] > 0)) {
            out.push_back(bisect([&](double t) { return (f(t) > 0) != (values[k] > 0); }, low, points[k], 50));
        } else if (k + 1 < points.size() && (values[k] > 0) == (values[k + 1] > 0) &&
                   std::abs(values[k]) < (1 - 1e-9) * std::abs(values[k - 1]) &&
                   std::abs(values[k]) <= std::abs(values[k + 1])) {
            const double sign = values[k] > 0 ? 1 : -1;
            out.push_back(
                boost::math::tools::brent_find_minima([&](double t) { return sign * f(t); }, low, points[k + 1], 52)
                    .first);
        }
    }
    return out;
}

Quadrature adapt_quadrature(const RealFunction& f, const RealFunction& density, double from, double to, int panels,
                            const std::vector<double>& landmarks) {
    Quadrature out;
    std::deque<Panel> open;
    const auto add = [&](double centre, double half_width, int depth) {
        measure(open.emplace_back(Panel{centre, half_width, depth}), f, density, out);
        return open.back().square;
    };
    const double width = (to - from) / panels;
    double square = 0;
    std::set<double> cuts(landmarks.begin(), landmarks.end());
    for (const double landmark : landmarks) {
        for (int level = 1; level <= 8; ++level)
            cuts.insert({landmark - std::ldexp(width, -3 * level), landmark + std::ldexp(width, -3 * level)});
    }
    for (int k = 0; k < panels; ++k) {
        const double centre = from + (k + 0.5) * width;
        std::vector<double> edges(cuts.upper_bound(centre - width / 2), cuts.lower_bound(centre + width / 2));
        if (edges.empty()) {
            square += add(centre, width / 2, 0);
            continue;
        }
        edges.push_back(centre + width / 2);
        double left = centre - width / 2;
        for (const double right : edges) {
            const int depth = static_cast<int>(std::min<double>(deepest, std::log2(width / (right - left))));
            square += add((left + right) / 2, (right - left) / 2, depth);
            left = right;
        }
    }
    const double tolerance = 1e-12 * std::sqrt(square);

    for (std::size_t done = 0; !open.empty() && !out.not_finite_at; ++done) {
        const Panel panel = open.front();
        open.pop_front();
        // The density enters by its square root, because a unit-norm polynomial can be as large as density^(−1/2).
        const bool rough = panel.roughness * panel.half_width * std::sqrt(panel.heaviest) > tolerance;
        if (rough && panel.depth < deepest && done + open.size() < most_panels) {
            for (const double side : {-0.5, 0.5}) {
                add(panel.centre + side * panel.half_width, panel.half_width / 2, panel.depth + 1);
            }
            continue;
        }
        // A panel that is still rough and has a large square holds a pole. Near a steep pole, the limit on the number
        // of panels is reached before the limit on depth.
        if (rough && panel.square > (panel.depth == deepest ? 1e-4 : 10) * square) out.unbounded_at = panel.centre;
        if (panel.heaviest > 0) out.nodes.insert(out.nodes.end(), panel.nodes.begin(), panel.nodes.end());
    }
    return out;
}

}  // namespace descent
