// Lets the core's PagePainter paint with Qt. SeriesChart draws a figure's lines and bands.
#pragma once

#include <QPainter>

#include "core/plot/page/painter.hpp"
#include "ui/charts/plot_style.hpp"

namespace descent {

inline QPointF toQt(const Point& point) {
    return {point.x, point.y};
}

inline QRectF toQt(const Box& box) {
    return {box.left, box.top, box.width(), box.height()};
}

QPolygonF polygonOf(std::span<const Point> points);

class QtCanvas : public Canvas {
public:
    QtCanvas(QPainter& painter, const PlotStyle& style) : painter_(painter), style_(style) {}

    void line(std::span<const Point> points, const Stroke& stroke) override;
    void polygon(std::span<const Point> points, const Stroke& stroke, bool filled) override;
    void circles(std::span<const Point> centres, double radius, const Stroke& stroke, bool filled) override;
    void tile(const Box& box, const Rgb& colour) override { painter_.fillRect(toQt(box), fromRgb(colour)); }
    void shading(const Box& box, const Panel& panel) override;
    void text(const std::string& text, const Type& type, const Point& at, const std::string& colour,
              bool upright) override;

private:
    /// Changes the pen and the brush only if they differ, since each change costs bytes in an SVG or PDF file.
    void use(const Stroke& stroke, bool filled);

    QPainter& painter_;
    const PlotStyle& style_;
};

}  // namespace descent
