// A panel's marks as finite shapes inside the unit square. Clipping here, not in the painter, is what keeps NaN and
// stray lines out of SVG and PDF files, and deep zooms fast.
#pragma once

#include "core/plot/figure/figure.hpp"

namespace descent {

struct Shape {
    /// `above` and `below` are arrowheads at the edge, for results beyond the range, or on a tile beyond its colour
    /// bar.
    enum class Kind { line, area, dots, crosses, above, below, ticks };
    Kind kind;
    Stroke stroke;
    std::vector<Point> points;
    std::vector<Point> upper;  ///< An area's other edge, at the same x.
    bool hairline = false;

    /// Its points, and back along the other edge.
    [[nodiscard]] std::vector<Point> outline() const;
};

/// Both in line widths.
double dot_radius(const Stroke& stroke);
constexpr double symbol_line = 0.55;
/// On a transparent page it must not hide what lies behind.
Stroke grid_stroke(bool major, bool transparent);

std::vector<Shape> shapes_of(const Panel& panel);

}  // namespace descent
