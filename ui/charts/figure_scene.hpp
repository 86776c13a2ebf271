// A whole figure, laid out at a given size. The window and every painted export show one of these.
#pragma once

#include <QGraphicsScene>
#include <memory>

#include "ui/charts/page_painter.hpp"
#include "ui/charts/series_chart.hpp"

namespace descent {

class FigureScene : public QGraphicsScene {
public:
    FigureScene();

    /// The sheet's sizes of type and line go before the style's.
    void show(Figure figure, const Sheet& sheet, const PlotStyle& style);
    [[nodiscard]] const Figure& figure() const { return figure_; }
    [[nodiscard]] const Layout& layout() const { return layout_; }
    /// Where a panel's data lie.
    [[nodiscard]] const Box& area(std::size_t panel) const { return layout_.frames[panel].area; }

private:
    void paintAbove(QPainter& painter) const;

    Figure figure_;
    PlotStyle style_;
    Layout layout_;
    std::vector<std::vector<Shape>> shapes_;
    std::vector<std::unique_ptr<SeriesChart>> charts_;
};

}  // namespace descent
