// A smooth field of colour, such as a classifier's output over two inputs.
#pragma once

#include "core/plot/figure/figure.hpp"

namespace descent {

/// Values at the centres of a square grid of cells. With two classes they are outputs, positive for the second class.
/// With more they are class numbers.
struct Shading {
    Point low;
    Point high;
    int side = 0;
    int classes = 2;
    std::vector<float> values;  ///< Row by row from the bottom. NaN leaves a cell blank.

    /// The value of the cell that holds this point; NaN outside the grid.
    [[nodiscard]] double value_at(const Point& point) const;
    [[nodiscard]] std::vector<HeatMap::Tile> tiles() const;
};

/// The colour of that class's samples, as #rrggbb.
std::string class_colour(int number);

/// The side of an image that is fine enough for the panel's shading, if the viewer smooths it.
int shading_side(const Panel& panel);

/// The visible part of the panel's shading as an image of side × side pixels, row by row from the top. The colours are
/// interpolated between the cells.
std::vector<Rgb> shading_pixels(const Panel& panel, int side, bool dark);

}  // namespace descent
