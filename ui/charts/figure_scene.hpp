// A whole figure, laid out at a given size. The window and every export paint one of these.
#pragma once

#include <QGraphicsScene>
#include <memory>

#include "ui/charts/legend.hpp"
#include "ui/charts/panel_painter.hpp"
#include "ui/charts/series_chart.hpp"

namespace descent {

class FigureScene : public QGraphicsScene {
public:
    FigureScene();

    void show(Figure figure, const QSizeF& size, const PlotStyle& style);
    [[nodiscard]] const Figure& figure() const { return figure_; }
    /// Where a panel's data lie.
    [[nodiscard]] const QRectF& area(std::size_t panel) const { return painters_[panel].area(); }

private:
    QRectF placeText(QRectF free);
    QRectF placeLegend(QRectF free);
    [[nodiscard]] QFont notesFont() const;
    void paintText(QPainter& painter) const;

    Figure figure_;
    PlotStyle style_;
    QString title_;
    QString notes_;
    QRectF titleBox_;
    QRectF notesBox_;
    Legend legend_;
    std::string legendPlace_;  ///< The figure's own, unless its entries have room only below.
    QPointF legendCorner_;
    std::vector<PanelPainter> painters_;
    std::vector<std::unique_ptr<SeriesChart>> charts_;
};

}  // namespace descent
