// Turns a mark's colour into red, green and blue for a light or a dark page.
#pragma once

#include <array>
#include <string>

namespace descent {

/// Named colours that depend on whether the page is light or dark. Any other colour is written #rrggbb, and is made
/// lighter on a dark page.
inline const std::string ink = "ink";
inline const std::string muted = "muted";
inline const std::string paper = "paper";
inline const std::string grid_lines = "grid";
inline const std::string fine_grid_lines = "fine";
/// Named colours that are the same on both pages, for marks on top of a heat map.
inline const std::string black = "black";
inline const std::string white = "white";

/// Red, green and blue from 0 to 255.
using Rgb = std::array<int, 3>;

Rgb colour_on(const std::string& colour, bool dark);
std::string hex_colour(const Rgb& colour);
/// The colour that lies that share of the way from one to the other.
Rgb mixed(const Rgb& from, const Rgb& to, double share);
/// The colour of the viridis scale at a place from 0 to 1.
Rgb heat_colour(double place);

}  // namespace descent
