#include "core/plot/figure/figure.hpp"

#include <algorithm>
#include <ranges>

#include "core/plot/figure/shading.hpp"

namespace descent {

double Axis::place(double value) const {
    if (!log) return (value - low) / (high - low);
    if (value >= 0 && zero) value = std::max(value, zero->at);
    if (value <= 0) return -INFINITY;
    return (std::log(value) - std::log(low)) / (std::log(high) - std::log(low));
}

double Axis::value_at(double place) const {
    return log ? std::exp(std::lerp(std::log(low), std::log(high), place)) : std::lerp(low, high, place);
}

void Axis::widen_to(const Axis& other) {
    low = std::min(low, other.low);
    high = std::max(high, other.high);
}

Stroke series_stroke(int index) {
    // The first six are Okabe and Ito's.
    static const std::array<std::string, palette_size> colours = {"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00",
                                                                  "#56b4e9", "#6a51a3", "#8c6d31", "#737373"};
    return {colours[index % colours.size()], index % 7};
}

const std::vector<double>& dash_pattern(int dash) {
    static const std::array<std::vector<double>, 7> patterns = {
        {{}, {4, 2}, {5, 1.5, 1.2, 1.5}, {1.2, 1.4}, {8, 2.2}, {5, 1.5, 1.2, 1.5, 1.2, 1.5}, {2.5, 2.5}}};
    return patterns[dash % patterns.size()];
}

bool HeatMap::has_bar() const {
    return picture_aspect == 0 && !(shading && shading->classes > 2);
}

std::vector<Rgb> HeatMap::palette(bool dark) const {
    const auto shade = [&](int number, double strength) {
        return mixed(colour_on(paper, dark), colour_on(class_colour(number), dark), strength);
    };
    const bool regions = shading && shading->classes > 2;
    const int count = regions ? shading->classes : 64;
    std::vector<Rgb> out;
    for (int k = 0; k < count; ++k) {
        const double place = (k + 0.5) / count;
        out.push_back(regions   ? shade(k, 0.3)
                      : shading ? shade(place < 0.5 ? 0 : 1, 0.5 * std::pow(std::abs(2 * place - 1), 0.75))
                                : heat_colour(place));
    }
    return out;
}

Rgb HeatMap::colour_of(double value) const {
    if (picture_aspect == 0) return heat_colour(scale.place(value));
    const auto grey = static_cast<int>(255 * std::fmin(1.0, std::fmax(0.0, scale.place(value))));
    return {grey, grey, grey};
}

Panel Panel::saying(const std::string& words) {
    return {
        .x = {.names = {""}}, .y = {.names = {""}}, .annotations = {{Annotation::Kind::text, {0.5, 0.5}, {}, words}}};
}

std::string Panel::heading() const {
    return letter.empty() ? title : "(" + letter + ")" + (title.empty() ? "" : " ") + title;
}

Point Panel::clamped_place(const Point& point) const {
    return {std::clamp(x.place(point.x), 0.0, 1.0), std::clamp(y.place(point.y), 0.0, 1.0)};
}

std::optional<Point> Panel::place_of(const Annotation& note) const {
    const Point from = clamped_place(note.at);
    const Point to = clamped_place(note.to);
    if (note.kind == Annotation::Kind::region) {
        if (from.x == to.x || from.y == to.y) return std::nullopt;
        return Point{(from.x + to.x) / 2, std::max(from.y, to.y)};
    }
    const Point& meant = note.kind == Annotation::Kind::arrow ? note.to : note.at;
    const bool inside = std::abs(x.place(meant.x) - 0.5) < 0.52 && std::abs(y.place(meant.y) - 0.5) < 0.52;
    return inside ? std::optional(from) : std::nullopt;
}

std::vector<Point> Panel::tiles_beyond(bool above) const {
    if (!heat) return {};
    std::vector<Point> out;
    for (const HeatMap::Tile& tile : heat->tiles) {
        const double place = heat->scale.place(tile.value);
        if (above ? place > 1 + 1e-9 : place < -1e-9)
            out.push_back({x.halfway(tile.low.x, tile.high.x), y.halfway(tile.low.y, tile.high.y)});
    }
    return out;
}

bool Figure::row_of_squares() const {
    return panels.size() > 1 && rows() == 1 && std::ranges::all_of(panels, &Panel::square);
}

int Figure::rows() const {
    int count = 0;
    for (std::size_t k = 0; k < panels.size(); ++k) count += starts_row(k) ? 1 : 0;
    return count;
}

std::vector<LegendEntry> Figure::legend() const {
    std::vector<LegendEntry> entries;
    for (const bool results : {true, false}) {
        for (const Panel& panel : panels) {
            for (const Mark& mark : panel.marks) {
                const bool is_result =
                    mark.curve >= 0 && mark.kind != Mark::Kind::failures && mark.kind != Mark::Kind::band;
                if (mark.label.empty() || is_result != results) continue;
                const auto same = std::ranges::find(entries, mark.label, &LegendEntry::label);
                if (same == entries.end()) {
                    entries.push_back({mark.label, mark.kind, mark.stroke, mark.owner});
                } else if (!results && same->stroke.colour != mark.stroke.colour) {
                    same->stroke.colour = muted;  // One entry stands for lines in several colours, so it is grey.
                }
            }
        }
    }
    return entries;
}

int panel_columns(std::size_t panels, double width, double height) {
    const int count = std::max(1, static_cast<int>(panels));
    return std::ranges::max(std::views::iota(1, count + 1), {}, [&](int columns) {
        const double rows = std::ceil(1.0 * count / columns);
        return std::max(0.0, std::min(width / columns / 1.15, height / rows));
    });
}

}  // namespace descent
