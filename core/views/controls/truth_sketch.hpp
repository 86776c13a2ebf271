// A truth as a shape with knots and as bars by degree, and the formulas that dragging either gives.
#pragma once

#include "core/plot/figure/figure.hpp"
#include "core/tasks/problem.hpp"

namespace descent {

struct TruthSketch {
    static constexpr int highest_degree = 10;

    InputSpace space;
    /// Over θ on the circle, over u elsewhere. All are empty for a truth in several coordinates.
    std::vector<Point> shape;
    std::vector<Point> knots;
    /// The coefficient of each degree; on the circle, its wave's amplitude. Empty too if formulas cannot name the law's
    /// basis.
    std::vector<double> bars;
    std::vector<double> phases;  ///< Circle only.

    /// Throws InputError for a wrong truth.
    static TruthSketch of(const TruthOptions& truth);

    /// Keeps the knot between its neighbours, and the circle's two ends level.
    void move_knot(std::size_t knot, Point to);
    [[nodiscard]] std::string knots_formula() const;
    [[nodiscard]] std::string bars_formula() const;
};

}  // namespace descent
