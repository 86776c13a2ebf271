#include "core/plot/figure/readout.hpp"

#include <algorithm>

#include "core/base/text/maths.hpp"
#include "core/plot/figure/axes.hpp"
#include "core/plot/figure/shading.hpp"

namespace descent {
namespace {

constexpr std::size_t most_read_lines = 13;

/// The mark's label. If several marks have that label, each gets the name of the curve that it was drawn for.
std::string readout_name(const Panel& panel, const Mark& mark) {
    if (mark.drawn_for < 0 || std::ranges::count(panel.marks, mark.label, &Mark::label) < 2) return mark.label;
    const auto results = std::ranges::find_if(
        panel.marks, [&](const Mark& other) { return other.curve == mark.drawn_for && !other.quantity.empty(); });
    return mark.label + (results == panel.marks.end() ? "" : " (" + results->label + ")");
}

}  // namespace

std::string readout_line(const std::string& name, double value) {
    return as_plain(name) + ": " + short_number(value);
}

std::vector<std::string> readout_at(const Panel& panel, const Point& place, double reach) {
    const Point value{panel.x.value_at(std::clamp(place.x, 0.0, 1.0)), panel.y.value_at(std::clamp(place.y, 0.0, 1.0))};
    if (panel.heat && panel.heat->shading) {
        std::vector<std::string> lines = {readout_line(panel.x.label, value.x), readout_line(panel.y.label, value.y)};
        if (const double shade = panel.heat->shading->value_at(value); panel.heat->has_bar() && !std::isnan(shade))
            lines.push_back(readout_line(panel.heat->scale.label, shade));
        return lines;
    }
    if (panel.heat) {
        for (const HeatMap::Tile& tile : panel.heat->tiles) {
            if (value.x >= tile.low.x && value.x <= tile.high.x && value.y >= tile.low.y && value.y <= tile.high.y)
                return {readout_line(panel.x.label, tile.centre.x), readout_line(panel.y.label, tile.centre.y),
                        readout_line(panel.heat->scale.label, tile.value)};
        }
        return {};
    }
    const auto gap = [&](const Point& point) { return std::abs(panel.x.place(point.x) - place.x); };
    std::vector<std::pair<const Mark*, Point>> found;
    std::vector<Point> of_results;
    std::vector<Point> of_others;
    for (const Mark& mark : panel.marks) {
        const bool series = mark.kind == Mark::Kind::line || mark.kind == Mark::Kind::bars ||
                            mark.kind == Mark::Kind::horizontal || mark.owner.kind == Owner::Kind::line;
        if (!series || mark.label.empty() || mark.points.empty() || found.size() == most_read_lines) continue;
        const Point point = std::ranges::min(mark.points, {}, gap);
        if (mark.kind != Mark::Kind::horizontal && !(gap(point) < reach)) continue;
        found.emplace_back(&mark, point);
        if (mark.kind != Mark::Kind::horizontal) (mark.curve >= 0 ? of_results : of_others).push_back(point);
    }
    const std::vector<Point>& near = of_results.empty() ? of_others : of_results;
    const double x = near.empty() ? value.x : std::ranges::min(near, {}, gap).x;
    std::vector<std::string> lines = {readout_line(panel.x.label, x)};
    for (auto& [mark, point] : found) {
        // An overlay has its own grid of x values. If its nearest point is not at x, the line says where it is.
        if (mark->kind == Mark::Kind::line && mark->curve < 0)
            point = std::ranges::min(mark->points, {}, [&](const Point& other) {
                return std::abs(panel.x.place(other.x) - panel.x.place(x));
            });
        const bool elsewhere = mark->kind != Mark::Kind::horizontal && mark->kind != Mark::Kind::bars && point.x != x;
        lines.push_back(readout_line(readout_name(panel, *mark), point.y) +
                        (elsewhere ? " (at " + short_number(point.x) + ")" : ""));
    }
    return lines;
}

}  // namespace descent
