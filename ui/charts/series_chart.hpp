// The lines and bands of one panel, as Qt Charts series. This is the only file that knows Qt Charts.
#pragma once

#include <QRectF>
#include <memory>
#include <vector>

#include "core/plot/figure/drawing.hpp"
#include "ui/charts/plot_style.hpp"

class QAreaSeries;
class QChart;
class QGraphicsScene;
class QLineSeries;

namespace descent {

/// The chart's axes always run linearly from 0 to 1, and the shapes arrive scaled, clipped and finite. Qt's own log
/// axis (QLogValueAxis) would blank a series that has a single zero, and crashes on an infinity. Series are kept and
/// refilled, because adding and removing them is slow.
class SeriesChart {
public:
    explicit SeriesChart(QGraphicsScene& scene);
    ~SeriesChart();

    void show(const std::vector<Shape>& shapes, const QRectF& area, const PlotStyle& style);

private:
    std::unique_ptr<QChart> areaChart_;
    std::unique_ptr<QChart> lineChart_;
    std::vector<QAreaSeries*> areas_;
    std::vector<QLineSeries*> lines_;
};

}  // namespace descent
