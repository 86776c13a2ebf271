#include "ui/charts/page_painter.hpp"

#include <QImage>
#include <QPaintEngine>
#include "core/plot/figure/shading.hpp"
#include "ui/charts/fonts.hpp"
#include "ui/text.hpp"

namespace descent {

void PagePainter::paintMap(const Panel& panel, const HeatMap& heat, const Frame& frame) const {
    // Each tile reaches a little under the next, or hairlines would show between them.
    const auto fill = [&](const QRectF& tile, const QRectF& within, const QColor& colour) {
        const double reach = 0.065 * style_.fontPixels;
        painter_.fillRect(tile.adjusted(0, -reach, reach, 0) & within, colour);
    };
    if (heat.shading) {
        // Many PDF viewers do not smooth an image, so a PDF gets a finer one.
        const int side = painter_.paintEngine()->type() == QPaintEngine::Pdf ? 480 : std::max(128, heat.shading->side);
        QImage image(side, side, QImage::Format_RGB32);
        std::ranges::transform(shading_pixels(panel, side, style_.dark), reinterpret_cast<QRgb*>(image.bits()),
                               [](const Rgb& pixel) { return qRgb(pixel[0], pixel[1], pixel[2]); });
        painter_.setRenderHint(QPainter::SmoothPixmapTransform);
        painter_.drawImage(toQt(frame.area), image);
    }
    Shape failed{Shape::Kind::crosses, {muted}};
    for (const HeatMap::Tile& tile : heat.tiles) {
        const QRectF box = QRectF(toQt(frame.area.at(panel.clamped_place(tile.low))),
                                  toQt(frame.area.at(panel.clamped_place(tile.high))))
                               .normalized();
        if (box.isEmpty()) continue;
        fill(box, toQt(frame.area),
             std::isnan(tile.value) ? style_.colour({grid_lines}) : fromRgb(heat.colour_of(tile.value)));
        if (std::isnan(tile.value)) failed.points.push_back({box.center().x(), box.center().y()});
    }
    paintShape(failed);
    for (const auto& [slice, colour] : frame.bar_slices(heat, style_.dark))
        fill(toQt(slice), toQt(frame.colour_bar.value_or(Box{})), fromRgb(colour));
}

void PagePainter::paintFrame(const Panel& panel, const Frame& frame) const {
    if (frame.collapsed) return;
    const Box& area = frame.area;
    const auto rule = [&](const Point& from, const Point& to) {
        painter_.drawLine(toQt(area.at(from)), toQt(area.at(to)));
    };
    if (panel.heat) {
        paintMap(panel, *panel.heat, frame);
    } else {
        painter_.setPen(style_.pen(grid_stroke(false, style_.transparent)));
        for (const double place : frame.x.minor) rule({place, 0}, {place, 1});
        for (const double place : frame.y.minor) rule({0, place}, {1, place});
        painter_.setPen(style_.pen(grid_stroke(true, style_.transparent)));
        for (const Tick& tick : frame.x.major) rule({tick.place, 0}, {tick.place, 1});
        for (const Tick& tick : frame.y.major) rule({0, tick.place}, {1, tick.place});
    }
    const double length = 0.3 * style_.fontPixels;
    painter_.setPen(style_.pen({muted, 0, 0.5}));
    painter_.drawPolyline(QPolygonF({toQt(area.at({0, 1})), toQt(area.at({0, 0})), toQt(area.at({1, 0}))}));
    for (const Tick& tick : frame.x.major) rule({tick.place, 0}, {tick.place, -length / area.height()});
    for (const Tick& tick : frame.y.major) rule({0, tick.place}, {-length / area.width(), tick.place});
    for (const Words& number : frame.numbers) paintWords(number);
    paintWords(frame.x_label);
    paintWords(frame.y_label);
}

void PagePainter::paintMarkers(const Shape& shape, const QPolygonF& points) const {
    using enum Shape::Kind;
    const Symbol symbol = shape.stroke.symbol;
    const double size = (shape.kind == dots ? dot_radius(shape.stroke) : 1.8) * style_.lineWidth;
    const double outline = shape.kind == crosses                          ? 0.8
                           : shape.kind == ticks                          ? 0.5
                           : shape.kind == dots && symbol != Symbol::none ? symbol_line
                                                                          : 0;
    painter_.setPen(outline > 0 ? style_.pen({shape.stroke.colour, 0, outline, shape.stroke.opacity})
                                : QPen(Qt::NoPen));
    painter_.setBrush(outline > 0 ? QBrush() : style_.colour(shape.stroke));
    for (const QPointF& at : points) {
        const auto by = [&](double x, double y) { return at + size * QPointF(x, y); };
        if (shape.kind == crosses) {
            painter_.drawLines({QLineF(by(-1, -1), by(1, 1)), QLineF(by(-1, 1), by(1, -1))});
        } else if (shape.kind == ticks) {
            painter_.drawLine(at, by(0, -2));
        } else if (shape.kind != dots) {
            const double inwards = shape.kind == above ? 1.7 : -1.7;
            painter_.drawPolygon(QPolygonF({at, by(-1, inwards), by(1, inwards)}));
        } else if (symbol == Symbol::square) {
            painter_.drawRect(QRectF(by(-0.9, -0.9), by(0.9, 0.9)));
        } else if (symbol == Symbol::diamond) {
            painter_.drawPolygon(QPolygonF({by(0, -1.25), by(1.1, 0), by(0, 1.25), by(-1.1, 0)}));
        } else if (symbol == Symbol::plus) {
            painter_.drawLines({QLineF(by(-1.3, 0), by(1.3, 0)), QLineF(by(0, -1.3), by(0, 1.3))});
        } else {
            painter_.drawEllipse(at, size, size);
        }
    }
}

void PagePainter::paintShape(const Shape& shape, const Box* area) const {
    QPolygonF points;
    for (const Point& point : shape.outline()) points += toQt(area != nullptr ? area->at(point) : point);
    if (points.isEmpty()) return;
    if (shape.kind == Shape::Kind::line) {
        // Qt draws a line much faster if it is at most one pixel wide.
        const double hair = std::min(1.0, shape.stroke.width * style_.lineWidth * 1.6);
        painter_.setPen(shape.hairline ? QPen(style_.colour(shape.stroke), hair) : style_.pen(shape.stroke));
        painter_.drawPolyline(points);
    } else if (shape.kind == Shape::Kind::area) {
        painter_.setPen(Qt::NoPen);
        painter_.setBrush(style_.colour(shape.stroke));
        painter_.drawPolygon(points);
    } else {
        paintMarkers(shape, points);
    }
}

void PagePainter::paintWords(const Words& words) const {
    for (std::size_t k = 0; k < words.block.lines.size(); ++k) {
        const TypesetLine& line = words.block.lines[k];
        QPointF start(words.flush_left ? 0 : -line.width / 2, 0);
        if (words.upright) {
            painter_.save();
            painter_.translate(toQt(words.anchor(k)));
            painter_.rotate(-90);
        } else {
            start += toQt(words.anchor(k));
        }
        painter_.setPen(QPen(style_.colour({words.colour}), 0.055 * words.block.type.size, Qt::SolidLine, Qt::RoundCap,
                             Qt::RoundJoin));
        for (const TypesetLine::Run& run : line.runs) {
            if (const QFont font = figureFont(run.type, style_.serif); font != painter_.font()) painter_.setFont(font);
            painter_.drawText(start + toQt(run.at), qt(run.text));
        }
        for (const std::vector<Point>& rule : line.rules) {
            QPolygonF path;
            for (const Point& point : rule) path += start + toQt(point);
            painter_.drawPolyline(path);
        }
        if (words.upright) painter_.restore();
    }
}

}  // namespace descent
