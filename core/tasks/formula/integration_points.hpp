// Quasi-random inputs, for the means that no quadrature gives.
#pragma once

#include <vector>
#include "core/formula/evaluator.hpp"
#include "core/inputs/input_law.hpp"
#include "core/math/matrix.hpp"
#include "core/math/sobol.hpp"

namespace descent {

struct WeightedPoints {
    Points x;
    Vector weights;  ///< They add up to 1.
};

/// Returns the variance with which normal integration points are drawn. It is above 1, because the mean square of a
/// high power comes from far out in the tails. With many coordinates it is near 1, since the weights would otherwise
/// vary too much.
inline double tail_widening(Index coordinates) {
    return 1 + 4 / std::pow(static_cast<double>(coordinates), 1.25);
}

/// Returns `count` weighted inputs, with only the given coordinates (counted from 0) as columns.
inline WeightedPoints integration_points(const InputSpace& space, const std::vector<int>& coordinates, Index count,
                                         double widening = 1) {
    const Index used = std::ssize(coordinates);
    Points x = sobol_points(count, used + 1, 0);
    const Vector weights = space.law->from_cube(space.d, x, widening);
    for (Index k = 0; space.decay > 0 && k < used; ++k) x.col(k) *= space.stretch(coordinates[k]);
    return {x.leftCols(used), weights / weights.sum()};
}

/// The formula's value at one point, which has an entry for each coordinate that the formula names.
inline double evaluate_at(Evaluator& evaluate, const Vector& x) {
    return evaluate({x.data(), static_cast<std::size_t>(x.size())});
}

/// The formula's value at each point. The columns are the coordinates that it names.
inline Vector values_on(const Formula& formula, const Points& x) {
    Evaluator evaluate(formula);
    Vector out(x.rows());
    for (Index row = 0; row < x.rows(); ++row)
        out[row] = evaluate({x.row(row).data(), static_cast<std::size_t>(x.cols())});
    return out;
}

}  // namespace descent
