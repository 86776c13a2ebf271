#include "ui/charts/panel_painter.hpp"

#include "ui/text.hpp"

namespace descent {
namespace {

constexpr double tickScale = 0.92;
constexpr double exponentScale = 0.7;

QColor fromParts(const std::array<int, 3>& parts) {
    return {parts[0], parts[1], parts[2]};
}

/// A label that would overprint the one before it becomes a minor tick.
template <typename Overlap>
void thinOut(Ticks& ticks, const Overlap& overlap) {
    std::vector<Tick> kept;
    for (Tick& tick : ticks.major) {
        !kept.empty() && overlap(kept.back(), tick) ? ticks.minor.push_back(tick.place)
                                                    : kept.push_back(std::move(tick));
    }
    ticks.major = std::move(kept);
}

}  // namespace

PanelPainter::PanelPainter(const Panel& panel, const QRectF& cell, const PlotStyle& style)
    : panel_(&panel), style_(style), cell_(cell), shapes_(shapes_of(panel)) {
    const double em = style.fontPixels;
    area_ = cell.adjusted(0, panel.title.empty() ? 0.6 * em : 1.8 * em, -0.9 * em, -3.1 * em);
    area_.setHeight(std::max(area_.height(), em));
    const int rows = std::clamp(static_cast<int>(area_.height() / (1.7 * em)), 2, 10);
    yTicks_ = ticks_of(panel.y, panel.y.log ? rows : std::min(rows, 7));
    // At least the width of 10⁻¹⁰, so that the frame stays put while the range grows.
    area_.setLeft(cell.left() + 2 * em + std::max(widest(yTicks_), panel.y.log ? 2.6 * em : 1.8 * em));
    if (panel.heat && panel.heat->picture_aspect > 0) {
        area_.setLeft(cell.left() + em);
        const QPointF centre = area_.center();
        area_.setSize(QSizeF(1, panel.heat->picture_aspect).scaled(area_.size(), Qt::KeepAspectRatio));
        area_.moveCenter(centre);
    } else if (panel.heat) {
        scaleTicks_ = ticks_of(panel.heat->scale, std::min(rows, 7));
        area_.setRight(cell.right() - 4 * em - std::max(widest(scaleTicks_), 1.8 * em));
    }
    if (panel.square) {
        const double side = std::min(area_.width(), area_.height());
        area_.setSize({std::min(area_.width(), std::max(side, 16 * em)), side});
    }
    area_.setWidth(std::max(area_.width(), em));
    const double each = std::max(2.7 * em, widest(ticks_of(panel.x, 6)) + em);
    xTicks_ = ticks_of(panel.x,
                       std::clamp(static_cast<int>(area_.width() / each), 2, panel.x.whole && !panel.x.log ? 14 : 10));
    thinOut(xTicks_, [&](const Tick& a, const Tick& b) {
        return (b.place - a.place) * area_.width() < (tickWidth(a) + tickWidth(b)) / 2 + 0.3 * em;
    });
    for (Ticks* ticks : {&yTicks_, &scaleTicks_})
        thinOut(*ticks, [&, room = panel.y.names.empty() || ticks != &yTicks_ ? 1.1 * em : 0.8 * em](
                            const Tick& a, const Tick& b) { return (b.place - a.place) * area_.height() < room; });
    collapsed_ = std::min(area_.width(), area_.height()) < 1.5 * em;
    if (collapsed_) shapes_.clear();
}

QPointF PanelPainter::at(const Point& place) const {
    return {area_.left() + place.x * area_.width(), area_.bottom() - place.y * area_.height()};
}

double PanelPainter::tickWidth(const Tick& tick) const {
    return QFontMetricsF(style_.font(tickScale)).horizontalAdvance(paintable(tick.text)) +
           QFontMetricsF(style_.font(exponentScale)).horizontalAdvance(qt(tick.exponent));
}

double PanelPainter::widest(const Ticks& ticks) const {
    double width = 0;
    for (const Tick& tick : ticks.major) width = std::max(width, tickWidth(tick));
    return width;
}

void PanelPainter::paintTick(QPainter& painter, const Tick& tick, const QPointF& leftMiddle) const {
    const QPointF baseline = leftMiddle + QPointF(0, 0.35 * style_.fontPixels);
    painter.setFont(style_.font(tickScale));
    painter.drawText(baseline, paintable(tick.text));
    if (tick.exponent.empty()) return;
    const double advance = QFontMetricsF(style_.font(tickScale)).horizontalAdvance(paintable(tick.text));
    painter.setFont(style_.font(exponentScale));
    painter.drawText(baseline + QPointF(advance, -0.38 * style_.fontPixels), qt(tick.exponent));
}

void PanelPainter::paintLabel(QPainter& painter, const std::string& text, const QPointF& centre, double room,
                              bool upright, bool bold) const {
    if (text.empty()) return;
    QString shown = paintable(text);
    const double natural = QFontMetricsF(style_.font(1, bold)).horizontalAdvance(shown);
    const QFont font = style_.font(natural > room ? std::max(0.7, room / natural - 0.04) : 1, bold);
    const QFontMetricsF metrics(font);
    shown = metrics.elidedText(shown, Qt::ElideMiddle, room + 1);
    painter.save();
    painter.setFont(font);
    painter.translate(centre);
    if (upright) painter.rotate(-90);
    painter.drawText(QPointF(-metrics.horizontalAdvance(shown) / 2, 0.35 * font.pixelSize()), shown);
    painter.restore();
}

void PanelPainter::paintHeat(QPainter& painter) const {
    const HeatMap& heat = *panel_->heat;
    const double em = style_.fontPixels;
    const auto corner = [&](const Point& point) {
        return at({std::clamp(panel_->x.place(point.x), 0.0, 1.0), std::clamp(panel_->y.place(point.y), 0.0, 1.0)});
    };
    // Each tile reaches a little under the next, or hairlines would show between them.
    for (const HeatMap::Tile& tile : heat.tiles) {
        const QRectF box = QRectF(corner(tile.low), corner(tile.high)).normalized();
        if (box.isEmpty()) continue;
        painter.fillRect(box.adjusted(0, -0.7, 0.7, 0) & area_,
                         std::isnan(tile.value) ? style_.grid(true) : fromParts(heat.colour_of(tile.value)));
        if (std::isnan(tile.value)) paintMarker(painter, Shape::Kind::crosses, box.center(), {muted}, style_);
    }
    if (heat.picture_aspect > 0) return;
    painter.setFont(style_.font(0.8));
    for (const HeatMap::Tile& tile : heat.tiles) {
        const QRectF box = QRectF(corner(tile.low), corner(tile.high)).normalized();
        if (tile.text.empty() || box.height() < 0.7 * em ||
            box.width() < 0.5 * em * static_cast<double>(tile.text.size()))
            continue;
        painter.setPen(heat.light(tile.value) ? Qt::black : Qt::white);
        painter.drawText(box, Qt::AlignCenter | Qt::TextDontClip, paintable(tile.text));
    }
    const QRectF bar(area_.right() + 0.8 * em, area_.top(), 0.9 * em, area_.height());
    constexpr int slices = 64;
    for (int k = 0; k < slices; ++k) {
        const double top = bar.bottom() - bar.height() * (k + 1) / slices;
        painter.fillRect(QRectF(bar.left(), top - 0.7, bar.width(), bar.height() / slices + 0.7) & bar,
                         fromParts(heat_colour((k + 0.5) / slices)));
    }
    painter.setPen(style_.colour({ink}));
    for (const Tick& tick : scaleTicks_.major)
        paintTick(painter, tick, {bar.right() + 0.35 * em, at({0, tick.place}).y()});
    paintLabel(painter, heat.scale.label, {cell_.right() - 1.1 * em, area_.center().y()}, area_.height() + em, true);
}

void PanelPainter::paintFrame(QPainter& painter) const {
    if (collapsed_) {
        painter.setPen(style_.colour({muted}));
        if (cell_.height() > style_.fontPixels)
            paintLabel(painter, "No room for the plot", cell_.center(), cell_.width(), false);
        return;
    }
    const double em = style_.fontPixels;
    const double hair = style_.lineWidth / 2;
    const auto rule = [&](const Point& from, const Point& to, const QColor& colour) {
        painter.fillRect(QRectF(at(from), at(to)).normalized().adjusted(-hair / 2, -hair / 2, hair / 2, hair / 2),
                         colour);
    };
    if (panel_->heat) {
        paintHeat(painter);
    } else {
        for (const double place : xTicks_.minor) rule({place, 0}, {place, 1}, style_.grid(false));
        for (const double place : yTicks_.minor) rule({0, place}, {1, place}, style_.grid(false));
        for (const Tick& tick : xTicks_.major) rule({tick.place, 0}, {tick.place, 1}, style_.grid(true));
        for (const Tick& tick : yTicks_.major) rule({0, tick.place}, {1, tick.place}, style_.grid(true));
    }
    const QColor frame = style_.colour({muted});
    rule({0, 0}, {1, 0}, frame);
    rule({0, 0}, {0, 1}, frame);
    painter.setPen(style_.colour({ink}));
    for (const Tick& tick : xTicks_.major) {
        rule({tick.place, 0}, {tick.place, -0.3 * em / area_.height()}, frame);
        paintTick(painter, tick, at({tick.place, 0}) + QPointF(-tickWidth(tick) / 2, 1.1 * em));
    }
    for (const Tick& tick : yTicks_.major) {
        rule({0, tick.place}, {-0.3 * em / area_.width(), tick.place}, frame);
        paintTick(painter, tick, at({0, tick.place}) - QPointF(tickWidth(tick) + 0.5 * em, 0));
    }
    paintLabel(painter, panel_->x.label, {area_.center().x(), area_.bottom() + 2.35 * em}, area_.width() + 1.6 * em,
               false);
    paintLabel(painter, panel_->y.label, {cell_.left() + 0.7 * em, area_.center().y()}, area_.height() + 1.2 * em,
               true);
    paintLabel(painter, panel_->title, {area_.center().x(), cell_.top() + 0.8 * em}, area_.width() + 1.6 * em, false);
}

void PanelPainter::paintMarker(QPainter& painter, Shape::Kind kind, const QPointF& at, const Stroke& stroke,
                               const PlotStyle& style) {
    const double size = 1.8 * style.lineWidth;
    const QColor colour = style.colour(stroke);
    const bool outline = kind == Shape::Kind::crosses || kind == Shape::Kind::ticks;
    painter.setPen(outline ? QPen(colour, style.lineWidth * (kind == Shape::Kind::ticks ? 0.5 : 0.8))
                           : QPen(Qt::NoPen));
    painter.setBrush(colour);
    if (kind == Shape::Kind::dots) {
        painter.drawEllipse(at, 1.15 * style.lineWidth * stroke.width, 1.15 * style.lineWidth * stroke.width);
    } else if (kind == Shape::Kind::crosses) {
        painter.drawLine(at + QPointF(-size, -size), at + QPointF(size, size));
        painter.drawLine(at + QPointF(-size, size), at + QPointF(size, -size));
    } else if (kind == Shape::Kind::ticks) {
        painter.drawLine(at, at - QPointF(0, 2 * size));
    } else {
        const double inwards = kind == Shape::Kind::above ? 1.7 * size : -1.7 * size;
        painter.drawPolygon(QPolygonF({at, at + QPointF(-size, inwards), at + QPointF(size, inwards)}));
    }
}

void PanelPainter::paintMarkers(QPainter& painter) const {
    for (const Shape& shape : shapes_) {
        if (shape.hairline && shape.kind == Shape::Kind::line) {
            QPolygonF path;
            for (const Point& point : shape.points) path += at(point);
            // Qt has a far quicker way to draw lines of at most a pixel.
            painter.setPen(
                QPen(style_.colour(shape.stroke), std::min(1.0, shape.stroke.width * style_.lineWidth * 1.6)));
            painter.drawPolyline(path);
        }
        if (shape.kind == Shape::Kind::line || shape.kind == Shape::Kind::area) continue;
        for (const Point& point : shape.points) paintMarker(painter, shape.kind, at(point), shape.stroke, style_);
    }
}

}  // namespace descent
