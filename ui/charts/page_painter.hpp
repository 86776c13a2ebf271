// Paints all of a laid-out figure but its panels' lines and bands: grids, maps, markers, words and the legend.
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

    /// What lies under the panel's shapes.
    void paintFrame(const Panel& panel, const Frame& frame) const;
    /// With its points as places in that area, or without one as they are.
    void paintShape(const Shape& shape, const Box* area = nullptr) const;
    /// Users' text is only ever painted as plain text.
    void paintWords(const Words& words) const;

private:
    void paintMap(const Panel& panel, const HeatMap& heat, const Frame& frame) const;
    void paintMarkers(const Shape& shape, const QPolygonF& points) const;

    QPainter& painter_;
    const PlotStyle& style_;
};

}  // namespace descent
