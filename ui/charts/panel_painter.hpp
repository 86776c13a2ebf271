// Paints what lies around and between a panel's series: grid, ticks, labels, markers and heat map.
#pragma once

#include <QPainter>

#include "core/figure/axes.hpp"
#include "core/figure/drawing.hpp"
#include "ui/charts/plot_style.hpp"

namespace descent {

class PanelPainter {
public:
    /// Lays the panel out within `cell`.
    PanelPainter(const Panel& panel, const QRectF& cell, const PlotStyle& style);

    [[nodiscard]] const QRectF& area() const { return area_; }
    [[nodiscard]] const std::vector<Shape>& shapes() const { return shapes_; }
    void paintFrame(QPainter& painter) const;
    void paintMarkers(QPainter& painter) const;

    static void paintMarker(QPainter& painter, Shape::Kind kind, const QPointF& at, const Stroke& stroke,
                            const PlotStyle& style);

private:
    [[nodiscard]] QPointF at(const Point& place) const;
    [[nodiscard]] double widest(const Ticks& ticks) const;
    [[nodiscard]] double tickWidth(const Tick& tick) const;
    void paintTick(QPainter& painter, const Tick& tick, const QPointF& leftMiddle) const;
    void paintLabel(QPainter& painter, const std::string& text, const QPointF& centre, double room, bool upright,
                    bool bold = false) const;
    void paintHeat(QPainter& painter) const;

    const Panel* panel_;
    PlotStyle style_;
    QRectF cell_;
    QRectF area_;
    Ticks xTicks_;
    Ticks yTicks_;
    Ticks scaleTicks_;
    std::vector<Shape> shapes_;
    bool collapsed_ = false;  ///< Its cell is so small that its words would overprint.
};

}  // namespace descent
