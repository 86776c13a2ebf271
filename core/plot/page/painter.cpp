#include "core/plot/page/painter.hpp"

#include <algorithm>
#include <array>

namespace descent {

void PagePainter::paint_map(const Panel& panel, const HeatMap& heat, const Frame& frame) const {
    // Each tile reaches a little under the next, or hairlines would show between them.
    const auto fill = [&](const Box& tile, const Box& within, const Rgb& colour) {
        const double reach = 0.065 * sheet_.em;
        canvas_.tile({tile.left, std::max(within.top, tile.top - reach), std::min(within.right, tile.right + reach),
                      tile.bottom},
                     colour);
    };
    if (heat.shading) canvas_.shading(frame.area, panel);
    Shape failed{Shape::Kind::crosses, {muted}};
    for (const Frame::PlacedTile& tile : frame.placed_tiles(panel, heat, dark_)) {
        fill(tile.box, frame.area, tile.colour);
        if (tile.failed) failed.points.push_back(tile.box.at({0.5, 0.5}));
    }
    paint_shape(failed);
    for (const auto& [slice, colour] : frame.bar_slices(heat, dark_))
        fill(slice, frame.colour_bar.value_or(Box{}), colour);
}

void PagePainter::paint_frame(const Panel& panel, const Frame& frame) const {
    if (frame.collapsed) return;
    const Box& area = frame.area;
    const auto rule = [&](const Point& from, const Point& to, const Stroke& stroke) {
        canvas_.line(std::array{area.at(from), area.at(to)}, stroke);
    };
    if (panel.heat) {
        paint_map(panel, *panel.heat, frame);
    } else {
        const Stroke minor = grid_stroke(false, sheet_.transparent);
        for (const double place : frame.x.minor) rule({place, 0}, {place, 1}, minor);
        for (const double place : frame.y.minor) rule({0, place}, {1, place}, minor);
        const Stroke major = grid_stroke(true, sheet_.transparent);
        for (const Tick& tick : frame.x.major) rule({tick.place, 0}, {tick.place, 1}, major);
        for (const Tick& tick : frame.y.major) rule({0, tick.place}, {1, tick.place}, major);
    }
    const double length = 0.3 * sheet_.em;
    const Stroke axis{muted, 0, 0.5};
    canvas_.line(std::array{area.at({0, 1}), area.at({0, 0}), area.at({1, 0})}, axis);
    for (const Tick& tick : frame.x.major) rule({tick.place, 0}, {tick.place, -length / area.height()}, axis);
    for (const Tick& tick : frame.y.major) rule({0, tick.place}, {-length / area.width(), tick.place}, axis);
    for (const Words& number : frame.numbers) paint_words(number);
    paint_words(frame.x_label);
    paint_words(frame.y_label);
}

void PagePainter::paint_markers(const Shape& shape, const std::vector<Point>& points) const {
    using enum Shape::Kind;
    const Symbol symbol = shape.stroke.symbol;
    const double size = (shape.kind == dots ? dot_radius(shape.stroke) : 1.8) * sheet_.line_width;
    const Stroke pen{shape.stroke.colour, 0,
                     shape.kind == crosses ? 0.8
                     : shape.kind == ticks ? 0.5
                                           : symbol_line,
                     shape.stroke.opacity};
    if (shape.kind == dots && (symbol == Symbol::none || symbol == Symbol::circle))
        return canvas_.circles(points, size, pen, symbol == Symbol::none);
    for (const Point& at : points) {
        const auto by = [&](double x, double y) { return Point{at.x + size * x, at.y + size * y}; };
        if (shape.kind == crosses) {
            for (const double up : {-1, 1}) canvas_.line(std::array{by(-1, up), by(1, -up)}, pen);
        } else if (shape.kind == ticks) {
            canvas_.line(std::array{at, by(0, -2)}, pen);
        } else if (shape.kind != dots) {
            const double inwards = shape.kind == above ? 1.7 : -1.7;
            canvas_.polygon(std::array{at, by(-1, inwards), by(1, inwards)}, pen, true);
        } else if (symbol == Symbol::square) {
            canvas_.polygon(std::array{by(-0.9, -0.9), by(0.9, -0.9), by(0.9, 0.9), by(-0.9, 0.9)}, pen, false);
        } else if (symbol == Symbol::diamond) {
            canvas_.polygon(std::array{by(0, -1.25), by(1.1, 0), by(0, 1.25), by(-1.1, 0)}, pen, false);
        } else {
            canvas_.line(std::array{by(-1.3, 0), by(1.3, 0)}, pen);
            canvas_.line(std::array{by(0, -1.3), by(0, 1.3)}, pen);
        }
    }
}

void PagePainter::paint_shape(const Shape& shape, const Box* area) const {
    std::vector<Point> points = shape.outline();
    if (points.empty()) return;
    if (area != nullptr)
        std::ranges::transform(points, points.begin(), [&](const Point& place) { return area->at(place); });
    if (shape.kind == Shape::Kind::area) return canvas_.polygon(points, shape.stroke, true);
    if (shape.kind != Shape::Kind::line) return paint_markers(shape, points);
    Stroke stroke = shape.stroke;
    // Qt draws a line much faster if it is at most one pixel wide.
    if (shape.hairline) stroke.width = std::min(0.999 / sheet_.line_width, 1.6 * stroke.width);
    canvas_.line(points, stroke);
}

void PagePainter::paint_words(const Words& words) const {
    for (std::size_t k = 0; k < words.block.lines.size(); ++k) {
        const TypesetLine& line = words.block.lines[k];
        const auto placed = [&, anchor = words.anchor(k)](const Point& at) {
            const double along = at.x - (words.flush_left ? 0 : line.width / 2);
            return words.upright ? Point{anchor.x + at.y, anchor.y - along} : Point{anchor.x + along, anchor.y + at.y};
        };
        for (const TypesetLine::Run& run : line.runs)
            canvas_.text(run.text, run.type, placed(run.at), words.colour, words.upright);
        for (std::vector<Point> rule : line.rules) {
            std::ranges::transform(rule, rule.begin(), placed);
            canvas_.line(rule, {words.colour, 0, 0.055 * words.block.type.size / sheet_.line_width});
        }
    }
}

void PagePainter::paint_top(const Layout& layout) const {
    for (const Shape& shape : layout.shapes) paint_shape(shape);
    for (const Words& words : layout.words) paint_words(words);
}

}  // namespace descent
