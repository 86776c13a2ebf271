// An editable picture of a truth: its graph with knots, its spectrum as bars, and the formulas that edits produce.
#pragma once

#include "core/plot/figure/figure.hpp"
#include "core/tasks/problem.hpp"

namespace descent {

struct TruthSketch {
    static constexpr int highest_degree = 10;

    InputSpace space;
    /// The graph of the truth, over θ on the circle and over u otherwise. If the truth depends on several coordinates,
    /// this and all the vectors below are empty.
    std::vector<Point> shape;
    /// The points of the graph that can be dragged.
    std::vector<Point> knots;
    /// The coefficient of each degree. On the circle it is the amplitude of the wave of that frequency. Empty if
    /// formulas have no function, such as hermite, for the basis of the input law.
    std::vector<double> bars;
    std::vector<double> phases;  ///< The phase of each wave. Empty unless the inputs lie on the circle.

    /// Throws InputError if the truth's formula is wrong.
    static TruthSketch of(const TruthOptions& truth);

    /// Moves a knot, but not past its neighbours. The first and last knots move only up and down, and on the circle
    /// they move together.
    void move_knot(std::size_t knot, Point to);
    /// The piecewise linear formula through the knots, such as "pwl(u, -1,0, 0,1, 1,0)".
    [[nodiscard]] std::string knots_formula() const;
    /// The formula whose spectrum is the bars, such as "sin(2*theta) + 0.3*cos(3*theta)".
    [[nodiscard]] std::string bars_formula() const;
};

}  // namespace descent
