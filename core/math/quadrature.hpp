// Quadrature rules that adapt to one function and then serve all of its moments.
#pragma once

#include <functional>
#include <optional>
#include <vector>

namespace descent {

struct QuadratureNode {
    double position;
    double weight;
    double value;
};

struct Quadrature {
    std::vector<QuadratureNode> nodes;
    std::optional<double> not_finite_at;  ///< Where the function was NaN or infinite; the rule is then unfinished.
    std::optional<double> unbounded_at;   ///< Where a pole keeps the mean square from converging.
};

using RealFunction = std::function<double(double)>;

/// Gauss–Legendre panels for ∫ f·g·density, where g is smooth on the scale of (to − from)/panels. Panels are halved
/// around the kinks and jumps of f. The weights include the density. Towards each landmark the panels start ever
/// narrower, so that a feature there cannot fall between their nodes.
Quadrature adapt_quadrature(const RealFunction& f, const RealFunction& density, double from, double to, int panels,
                            const std::vector<double>& landmarks = {});

/// Returns the last point found at which the condition holds. It must hold at `low` and fail at `high`.
double bisect(const std::function<bool(double)>& holds, double low, double high, int halvings);

/// Where f changes sign between two of the rising points, and where |f| dips between three.
std::vector<double> zeros_and_dips(const RealFunction& f, const std::vector<double>& points);

}  // namespace descent
