// A whole figure, laid out at a given size. The window and every painted export draw through this scene.
#pragma once

#include <QGraphicsScene>
#include <memory>

#include "ui/charts/qt_canvas.hpp"
#include "ui/charts/series_chart.hpp"

namespace descent {

class FigureScene : public QGraphicsScene {
public:
    FigureScene() { setItemIndexMethod(NoIndex); }

    /// Lays the figure out on the sheet and shows it. The sheet's font size and line width override those of the style.
    void show(Figure figure, const Sheet& sheet, const PlotStyle& style);
    [[nodiscard]] const Figure& figure() const { return figure_; }
    [[nodiscard]] const Layout& layout() const { return layout_; }
    /// The rectangle within a panel's axes, in the scene's coordinates.
    [[nodiscard]] const Box& area(std::size_t panel) const { return layout_.frames[panel].area; }

protected:
    /// Paints what lies under the charts' series: the page, the grids, the heat maps and the axes.
    void drawBackground(QPainter* painter, const QRectF& exposed) override;
    /// Paints what lies over the series: markers, hairlines, the legend and the text.
    void drawForeground(QPainter* painter, const QRectF& exposed) override;

private:
    Figure figure_;
    PlotStyle style_;
    Layout layout_;
    std::vector<std::vector<Shape>> shapes_;
    std::vector<std::unique_ptr<SeriesChart>> charts_;
};

}  // namespace descent
