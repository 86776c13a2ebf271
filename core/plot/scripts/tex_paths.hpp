// Dots and tiles in as few TeX tokens as possible.
//
// TeX holds a whole picture in a fixed memory, which a few thousand pgfplots marks fill. Written with PGF's
// lowest-level commands, tens of thousands fit.
#pragma once

#include <string>
#include <vector>

#include "core/plot/page/layout.hpp"

namespace descent {

/// The most points that pgfplots, and TeX as a whole, can hold. Dots, points of lines and tiles count together.
constexpr std::size_t most_pgfplots_points = 2500;
constexpr std::size_t most_tex_points = 45000;

/// Defines the macros that the functions below use. It belongs inside the picture.
std::string tex_path_macros();
/// Round dots at these places, in TeX's points. `style` has TikZ's options for a line as wide as a dot.
std::string tex_dots(const std::vector<Point>& places, const std::string& style);
/// A filled rectangle between two corners, in TeX's points.
std::string tex_tile(const Point& low, const Point& high, const Rgb& colour);

/// Divides the plane into squares of that side, and keeps the first place in each.
std::vector<Point> without_overlaps(const std::vector<Point>& places, double side);

}  // namespace descent
