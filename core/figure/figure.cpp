#include "core/figure/figure.hpp"

#include <algorithm>

namespace descent {

double Axis::place(double value) const {
    if (!log) return (value - low) / (high - low);
    if (value == 0 && zero) value = zero->at;
    if (value <= 0) return -INFINITY;
    return (std::log(value) - std::log(low)) / (std::log(high) - std::log(low));
}

double Axis::value_at(double place) const {
    return log ? std::exp(std::lerp(std::log(low), std::log(high), place)) : std::lerp(low, high, place);
}

Stroke series_stroke(int index) {
    // The first six are Okabe and Ito's.
    static const std::array<std::string, 9> colours = {"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00",
                                                       "#56b4e9", "#6a51a3", "#8c6d31", "#737373"};
    return {colours[index % colours.size()], index % 7};
}

const std::vector<double>& dash_pattern(int dash) {
    static const std::array<std::vector<double>, 7> patterns = {
        {{}, {4, 2}, {5, 1.5, 1.2, 1.5}, {1.2, 1.4}, {8, 2.2}, {5, 1.5, 1.2, 1.5, 1.2, 1.5}, {2.5, 2.5}}};
    return patterns[dash % patterns.size()];
}

std::array<int, 3> heat_colour(double place) {
    static const std::array<std::array<double, 3>, 9> stops = {{{68, 1, 84},
                                                                {71, 44, 122},
                                                                {59, 81, 139},
                                                                {44, 113, 142},
                                                                {33, 144, 141},
                                                                {39, 173, 129},
                                                                {92, 200, 99},
                                                                {170, 220, 50},
                                                                {253, 231, 37}}};
    const double along = (place > 0 ? std::min(place, 1.0) : 0) * (stops.size() - 1);
    const std::size_t below = std::min(static_cast<std::size_t>(along), stops.size() - 2);
    std::array<int, 3> out{};
    for (std::size_t k = 0; k < 3; ++k) {
        out[k] = static_cast<int>(std::lround(std::lerp(stops[below][k], stops[below + 1][k], along - below)));
    }
    return out;
}

std::array<int, 3> HeatMap::colour_of(double value) const {
    if (picture_aspect == 0) return heat_colour(scale.place(value));
    const auto grey = static_cast<int>(255 * std::fmin(1.0, std::fmax(0.0, scale.place(value))));
    return {grey, grey, grey};
}

std::vector<Point> Panel::tiles_beyond(bool above) const {
    if (!heat) return {};
    const auto middle = [](const Axis& axis, double from, double to) {
        return axis.value_at((axis.place(from) + axis.place(to)) / 2);
    };
    std::vector<Point> out;
    for (const HeatMap::Tile& tile : heat->tiles) {
        const double place = heat->scale.place(tile.value);
        if (above ? place > 1 + 1e-9 : place < -1e-9)
            out.push_back({middle(x, tile.low.x, tile.high.x), middle(y, tile.low.y, tile.high.y)});
    }
    return out;
}

std::vector<LegendEntry> Figure::legend() const {
    std::vector<LegendEntry> entries;
    for (const bool results : {true, false}) {
        for (const Panel& panel : panels) {
            for (const Mark& mark : panel.marks) {
                if (mark.label.empty() || (mark.curve >= 0 && mark.kind != Mark::Kind::failures) != results) continue;
                const auto same = std::ranges::find(entries, mark.label, &LegendEntry::label);
                if (same == entries.end()) {
                    entries.push_back({mark.label, mark.kind, mark.stroke});
                } else if (!results && same->stroke.colour != mark.stroke.colour) {
                    same->stroke.colour = muted;  // One entry stands for a guide that each curve has in its own colour.
                }
            }
        }
    }
    return entries;
}

int panel_columns(std::size_t panels, double width, double height) {
    int best = 1;
    double best_size = 0;
    for (int columns = 1; columns <= static_cast<int>(panels); ++columns) {
        const double rows = std::ceil(static_cast<double>(panels) / columns);
        const double size = std::min(width / columns / 1.15, height / rows);
        if (size <= best_size) continue;
        best = columns;
        best_size = size;
    }
    return best;
}

}  // namespace descent
