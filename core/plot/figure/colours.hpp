// What a mark's colour comes to on a light or a dark page.
#pragma once

#include <array>
#include <string>

namespace descent {

/// These follow the page. Any other colour is #rrggbb, and turns lighter on a dark one.
inline const std::string ink = "ink";
inline const std::string muted = "muted";
inline const std::string paper = "paper";
inline const std::string grid_lines = "grid";
inline const std::string fine_grid_lines = "fine";
/// These stay, for what is drawn on a map.
inline const std::string black = "black";
inline const std::string white = "white";

/// Red, green and blue from 0 to 255.
using Rgb = std::array<int, 3>;

Rgb colour_on(const std::string& colour, bool dark);
std::string hex_colour(const Rgb& colour);
/// Viridis, from 0 to 1.
Rgb heat_colour(double place);

}  // namespace descent
