// Turns a panel's marks into finite shapes inside the unit square. They are clipped here, before any painter sees them.
// That keeps NaN and stray lines out of SVG and PDF files, and makes deep zooms fast.
#pragma once

#include "core/plot/figure/figure.hpp"

namespace descent {

struct Shape {
    /// `above` and `below` are arrowheads. They stand at the edge for results beyond the y range, and on a tile whose
    /// value is beyond the colour bar.
    enum class Kind { line, area, dots, crosses, above, below, ticks };
    Kind kind;
    Stroke stroke;
    std::vector<Point> points;
    std::vector<Point> upper;  ///< An area's other edge, at the same x.
    bool hairline = false;

    /// The polygon around an area: `points`, and then `upper` in reverse.
    [[nodiscard]] std::vector<Point> outline() const;
};

/// The radius of a dot or symbol, in units of a curve's line width.
double dot_radius(const Stroke& stroke);
/// The width of a symbol's outline, in the same units.
constexpr double symbol_line = 0.55;
/// The stroke of a grid line. On a transparent page it is translucent, so that the background shows through.
Stroke grid_stroke(bool major, bool transparent);

std::vector<Shape> shapes_of(const Panel& panel);

}  // namespace descent
