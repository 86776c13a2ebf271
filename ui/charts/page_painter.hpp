// Paints the grids, heat maps, markers, text and legend of a laid-out figure. SeriesChart draws its lines and bands.
#pragma once

#include <QPainter>

#include "core/plot/page/layout.hpp"
#include "ui/charts/plot_style.hpp"

namespace descent {

inline QPointF toQt(const Point& point) {
    return {point.x, point.y};
}

inline QRectF toQt(const Box& box) {
    return {box.left, box.top, box.width(), box.height()};
}

class PagePainter {
public:
    PagePainter(QPainter& painter, const PlotStyle& style) : painter_(painter), style_(style) {}

    /// Paints what lies under a panel's shapes: the grid or the heat map, and the axes with their labels.
    void paintFrame(const Panel& panel, const Frame& frame) const;
    /// If `area` is given, the shape's points are fractions of it, from 0 to 1. Otherwise they are page coordinates.
    void paintShape(const Shape& shape, const Box* area = nullptr) const;
    /// Paints the text as it is, so markup that a user has typed is never interpreted.
    void paintWords(const Words& words) const;

private:
    void paintMap(const Panel& panel, const HeatMap& heat, const Frame& frame) const;
    void paintMarkers(const Shape& shape, const QPolygonF& points) const;

    QPainter& painter_;
    const PlotStyle& style_;
};

}  // namespace descent
