#include "core/plot/figure/shading.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace descent {

double Shading::value_at(const Point& point) const {
    const double column = std::floor(side * (point.x - low.x) / (high.x - low.x));
    const double row = std::floor(side * (point.y - low.y) / (high.y - low.y));
    if (!(std::min(column, row) >= 0 && std::max(column, row) < side)) return NAN;
    return values[static_cast<std::size_t>(row * side + column)];
}

std::vector<HeatMap::Tile> Shading::tiles() const {
    const auto at = [&](double column, double row) {
        return Point{std::lerp(low.x, high.x, column / side), std::lerp(low.y, high.y, row / side)};
    };
    std::vector<HeatMap::Tile> out;
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column)
            out.push_back({at(column, row), at(column + 1, row + 1), at(column + 0.5, row + 0.5), values[out.size()]});
    }
    return out;
}

// Beyond the curves' palette, the hues are spread by the golden angle.
std::string class_colour(int number) {
    if (number < palette_size) return series_stroke(number).colour;
    Rgb colour{};
    for (int k = 0; k < 3; ++k)
        colour.at(k) = static_cast<int>(125 + 100 * std::cos(2.4 * number + 2 * std::numbers::pi * k / 3));
    return hex_colour(colour);
}

int shading_side(const Panel& panel) {
    return std::max(128, panel.heat.value().shading->side);
}

std::vector<Rgb> shading_pixels(const Panel& panel, int side, bool dark) {
    const HeatMap& heat = panel.heat.value();
    const Shading& shading = *heat.shading;
    const std::vector<Rgb> palette = heat.palette(dark);
    const Rgb blank = colour_on(paper, dark);
    const auto last = static_cast<double>(palette.size() - 1);
    std::vector<Rgb> cells;
    for (const double value : shading.values) {
        const double entry = std::clamp(heat.scale.place(value) * (last + 1), 0.0, last);
        cells.push_back(std::isnan(value) ? blank : palette[static_cast<std::size_t>(entry)]);
    }
    /// The lower of the two cells around a pixel, or −1 outside the grid, and the share of the upper one.
    const auto between = [&](const Axis& axis, int pixel, double low, double high) {
        const double place = (axis.value_at((pixel + 0.5) / side) - low) / (high - low);
        const double cell = std::clamp(place * shading.side - 0.5, 0.0, shading.side - 1.001);
        return std::pair(place >= 0 && place <= 1 ? static_cast<int>(cell) : -1, cell - std::floor(cell));
    };
    std::vector<Rgb> pixels;
    for (int y = side - 1; y >= 0; --y) {
        const auto [row, up] = between(panel.y, y, shading.low.y, shading.high.y);
        for (int x = 0; x < side; ++x) {
            const auto [column, right] = between(panel.x, x, shading.low.x, shading.high.x);
            const int first = row * shading.side + column;
            const int above = first + shading.side;
            pixels.push_back(row < 0 || column < 0 ? blank
                                                   : mixed(mixed(cells[first], cells[first + 1], right),
                                                           mixed(cells[above], cells[above + 1], right), up));
        }
    }
    return pixels;
}

}  // namespace descent
