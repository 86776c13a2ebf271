// Adaptive quadrature. A rule is adapted to one function f, and then gives all its moments and expansion coefficients.
#pragma once

#include <functional>
#include <optional>
#include <vector>

namespace descent {

struct QuadratureNode {
    double position;
    double weight;
    /// f(position)
    double value;
};

struct Quadrature {
    std::vector<QuadratureNode> nodes;
    std::optional<double> not_finite_at;  ///< Where the function was NaN or infinite; the rule is then unfinished.
    std::optional<double> unbounded_at;   ///< Where a pole keeps the mean square from converging.
};

using RealFunction = std::function<double(double)>;

/// Returns a rule of Gauss–Legendre panels for ∫ f·g·density, where g is any function that is smooth on the scale of
/// (to − from)/panels. Panels are halved around the kinks and jumps of f. The weights include the density.
///
/// `landmarks` are positions where f may have a narrow feature. The initial panels get ever narrower towards each, so
/// that such a feature cannot fall between the nodes.
Quadrature adapt_quadrature(const RealFunction& f, const RealFunction& density, double from, double to, int panels,
                            const std::vector<double>& landmarks = {});

/// Returns the last point found at which the condition holds. It must hold at `low` and fail at `high`.
double bisect(const std::function<bool(double)>& holds, double low, double high, int halvings);

/// Returns the zeros of f that a change of sign between two neighbouring points reveals, and the local minima of |f|
/// that three neighbouring points reveal. `points` must be in rising order.
std::vector<double> zeros_and_dips(const RealFunction& f, const std::vector<double>& points);

}  // namespace descent
