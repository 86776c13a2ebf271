#include "core/plot/figure/drawing.hpp"

#include <algorithm>
#include <utility>

namespace descent {
namespace {

using Path = std::vector<Point>;

/// Places are clamped to this. A line to such a place looks vertical, and arithmetic with it is still accurate.
constexpr double far_away = 1e12;

double clamp_to_unit(double value) {
    return std::clamp(value, 0.0, 1.0);
}
bool within(double place) {
    return place >= -1e-9 && place <= 1 + 1e-9;
}

/// Liang and Barsky's line clipping. Returns the fractions of the way from a to b at which the segment enters and
/// leaves the unit square; none if it misses the square.
std::optional<std::pair<double, double>> visible_part(const Point& a, const Point& b) {
    double enter = 0;
    double leave = 1;
    for (const auto& [start, change] : {std::pair(a.x, b.x - a.x), std::pair(a.y, b.y - a.y)}) {
        if (change == 0) {
            if (!within(start)) return std::nullopt;
            continue;
        }
        enter = std::max(enter, std::min(-start / change, (1 - start) / change));
        leave = std::min(leave, std::max(-start / change, (1 - start) / change));
    }
    return enter <= leave ? std::optional(std::pair(enter, leave)) : std::nullopt;
}

Point between(const Point& a, const Point& b, double share) {
    return {clamp_to_unit(std::lerp(a.x, b.x, share)), clamp_to_unit(std::lerp(a.y, b.y, share))};
}

struct ShapeBuilder {
    const Panel& panel;
    std::vector<Shape> shapes;
    bool hairlines = false;

    std::vector<Shape> build() {
        const Stroke shade = panel.heat ? Stroke{white, 0, 1, 0.35} : Stroke{muted, 0, 1, 0.18};
        for (const Annotation& note : panel.annotations) {
            if (note.kind == Annotation::Kind::region && note.shaded)
                rectangle(shade, panel.clamped_place(note.at), panel.clamped_place(note.to));
        }
        for (const Mark& mark : panel.marks) {
            hairlines = mark.hairlines;
            switch (mark.kind) {
                case Mark::Kind::line: line(mark); break;
                case Mark::Kind::band: band(mark); break;
                case Mark::Kind::dots: dots(mark); break;
                case Mark::Kind::bars: bars(mark); break;
                default: rules(mark);
            }
        }
        add(Shape::Kind::above, {black}, placed_inside(panel.tiles_beyond(true)));
        add(Shape::Kind::below, {white}, placed_inside(panel.tiles_beyond(false)));
        return std::move(shapes);
    }

    [[nodiscard]] Point placed(const Point& point) const {
        return {std::clamp(panel.x.place(point.x), -far_away, far_away),
                std::clamp(panel.y.place(point.y), -far_away, far_away)};
    }

    /// The places of those points that lie inside the frame.
    [[nodiscard]] Path placed_inside(const Path& points) const {
        Path inside;
        for (const Point& point : points) {
            if (const Point at = placed(point); within(at.x) && within(at.y)) inside.push_back(at);
        }
        return inside;
    }

    void add(Shape::Kind kind, const Stroke& stroke, Path points, Path upper = {}) {
        if (!points.empty()) shapes.push_back({kind, stroke, std::move(points), std::move(upper), hairlines});
    }

    /// The index ranges [first, end) of the points that are joined. A NaN breaks the line, and so does the gap after x
    /// = 0 on a log axis.
    [[nodiscard]] std::vector<std::pair<std::size_t, std::size_t>> stretches(const Mark& mark) const {
        std::vector<std::pair<std::size_t, std::size_t>> out;
        for (std::size_t k = 0; k < mark.points.size(); ++k) {
            if (std::isnan(mark.points[k].x) || std::isnan(mark.points[k].y) ||
                (!mark.upper.empty() && std::isnan(mark.upper[k])))
                continue;
            if (out.empty() || out.back().second != k || (panel.x.zero && mark.points[k - 1].x == 0))
                out.emplace_back(k, k);
            out.back().second = k + 1;
        }
        return out;
    }

    // Adds arrowheads for results outside the y range, and for positive results that are drawn at the level of 0.
    void beyond_range(const Mark& mark) {
        if (mark.curve < 0) return;
        Path above;
        Path below;
        for (const Point& point : mark.points) {
            const Point at = placed(point);
            if (within(at.x) && !within(at.y) && !std::isnan(at.y))
                (at.y > 1 ? above : below).push_back({at.x, clamp_to_unit(at.y)});
            const bool only_looks_zero = panel.y.zero && point.y > 0 && point.y < panel.y.zero->at;
            if (only_looks_zero && within(at.x) && within(at.y)) below.push_back(at);
        }
        add(Shape::Kind::above, mark.stroke, above);
        add(Shape::Kind::below, mark.stroke, below);
    }

    void rectangle(const Stroke& fill, const Point& from, const Point& to) {
        if (from.x == to.x || from.y == to.y) return;
        add(Shape::Kind::area, fill, {from, {to.x, from.y}}, {{from.x, to.y}, to});
    }

    /// Draws the line's symbol on about a dozen of its points. Each kind of symbol starts at another point, so that
    /// they overlap less.
    void symbols(const Mark& mark) {
        const std::size_t stride = mark.points.size() / 12 + 1;
        Path chosen;
        for (auto k = static_cast<std::size_t>(mark.stroke.symbol) % stride; k < mark.points.size(); k += stride)
            chosen.push_back(mark.points[k]);
        add(Shape::Kind::dots, mark.stroke, placed_inside(chosen));
    }

    void line(const Mark& mark) {
        Path alone;
        for (const auto& [first, end] : stretches(mark)) {
            const Point start = placed(mark.points[first]);
            if (end == first + 1 && within(start.x) && within(start.y)) alone.push_back(start);
            Path path;
            for (std::size_t k = first; k + 1 < end; ++k) {
                const Point a = placed(mark.points[k]);
                const Point b = placed(mark.points[k + 1]);
                const auto part = visible_part(a, b);
                if (!part) continue;
                if (path.empty()) path.push_back(between(a, b, part->first));
                path.push_back(between(a, b, part->second));
                if (part->second < 1) add(Shape::Kind::line, mark.stroke, std::exchange(path, {}));
            }
            add(Shape::Kind::line, mark.stroke, path);
        }
        add(Shape::Kind::dots, {mark.stroke.colour, 0, 1.6 * mark.stroke.width, mark.stroke.opacity}, alone);
        if (mark.stroke.symbol != Symbol::none) symbols(mark);
        beyond_range(mark);
    }

    void band(const Mark& mark) {
        for (const auto& [first, end] : stretches(mark)) {
            Path lower;
            Path upper;
            for (std::size_t k = first; k < end; ++k) {
                const std::size_t next = std::min(k + 1, end - 1);
                Point low_a = placed(mark.points[k]);
                Point low_b = placed(mark.points[next]);
                Point high_a = placed({mark.points[k].x, mark.upper[k]});
                Point high_b = placed({mark.points[next].x, mark.upper[next]});
                if (end == first + 1) {  // A lone point gets a narrow box.
                    high_a.x = low_a.x -= 0.008;
                    high_b.x = low_b.x += 0.008;
                }
                const auto part = visible_part({low_a.x, 0.5}, {low_b.x, 0.5});
                if (!part) continue;
                // Both edges get a vertex wherever either of them crosses the top or the bottom of the square.
                std::vector<double> shares = {part->first, part->second};
                for (const auto& [from, to] : {std::pair(low_a.y, low_b.y), std::pair(high_a.y, high_b.y)}) {
                    for (const double edge : {0.0, 1.0}) {
                        const double share = (edge - from) / (to - from);
                        if (share > part->first && share < part->second) shares.push_back(share);
                    }
                }
                std::ranges::sort(shares);
                for (const double share : shares) {
                    const Point low = between(low_a, low_b, share);
                    const Point high = between(high_a, high_b, share);
                    if (!lower.empty() && lower.back() == low && upper.back() == high) continue;
                    lower.push_back(low);
                    upper.push_back(high);
                }
            }
            add(Shape::Kind::area, mark.stroke, lower, upper);
        }
    }

    void dots(const Mark& mark) {
        add(Shape::Kind::dots, mark.stroke, placed_inside(mark.points));
        beyond_range(mark);
    }

    void bars(const Mark& mark) {
        for (const Point& point : mark.points) {
            const Point from = panel.clamped_place({point.x - mark.bar_width / 2, 0});
            const Point to = panel.clamped_place({point.x + mark.bar_width / 2, point.y});
            if (std::abs(from.y - to.y) > 0 && from.x < to.x) rectangle(mark.stroke, from, to);
        }
    }

    void rules(const Mark& mark) {
        Path along_edge;
        for (const Point& point : mark.points) {
            const Point at = placed(point);
            if (mark.kind == Mark::Kind::horizontal) {
                if (within(at.y)) add(Shape::Kind::line, mark.stroke, {{0, at.y}, {1, at.y}});
            } else if (mark.kind == Mark::Kind::vertical) {
                if (within(at.x)) add(Shape::Kind::line, mark.stroke, {{at.x, 0}, {at.x, 1}});
            } else if (within(at.x)) {
                along_edge.push_back({at.x, mark.kind == Mark::Kind::failures ? 0.97 : 0});
            }
        }
        add(mark.kind == Mark::Kind::failures ? Shape::Kind::crosses : Shape::Kind::ticks, mark.stroke, along_edge);
    }
};

}  // namespace

std::vector<Point> Shape::outline() const {
    std::vector<Point> out = points;
    out.insert(out.end(), upper.rbegin(), upper.rend());
    return out;
}

double dot_radius(const Stroke& stroke) {
    return stroke.symbol == Symbol::none ? 1.15 * stroke.width : 1.7 * std::max(1.0, stroke.width);
}

Stroke grid_stroke(bool major, bool transparent) {
    return transparent ? Stroke{muted, 0, 0.5, major ? 0.22 : 0.08}
                       : Stroke{major ? grid_lines : fine_grid_lines, 0, 0.5};
}

std::vector<Shape> shapes_of(const Panel& panel) {
    return ShapeBuilder{panel}.build();
}

}  // namespace descent
