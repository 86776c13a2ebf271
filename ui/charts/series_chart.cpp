#include "ui/charts/series_chart.hpp"

#include <QAreaSeries>
#include <QChart>
#include <QGraphicsLayout>
#include <QGraphicsScene>
#include <QLineSeries>
#include <QValueAxis>

namespace descent {
namespace {

/// Adds a chart without background, legend or visible axes. Bands and lines each get such a chart, because within one
/// chart the series stack in the order of their creation, and lines must lie above bands.
QChart* bareChart(QGraphicsScene& scene, double depth) {
    auto* chart = new QChart;
    chart->legend()->hide();
    chart->legend()->detachFromChart();
    chart->setBackgroundVisible(false);
    chart->setMargins({});
    chart->layout()->setContentsMargins(0, 0, 0, 0);
    chart->setMinimumSize(1, 1);
    chart->setZValue(depth);
    for (const auto side : {Qt::AlignBottom, Qt::AlignLeft}) {
        auto* axis = new QValueAxis(chart);
        axis->setRange(0, 1);
        axis->setVisible(false);
        chart->addAxis(axis, side);
    }
    scene.addItem(chart);
    return chart;
}

void attach(QChart& chart, QAbstractSeries* series) {
    chart.addSeries(series);
    for (QAbstractAxis* axis : chart.axes()) series->attachAxis(axis);
}

void refill(QLineSeries& series, const std::vector<Point>& points) {
    QList<QPointF> list;
    list.reserve(std::ssize(points));
    for (const Point& point : points) list.append({point.x, point.y});
    if (list != series.points()) series.replace(list);
}

}  // namespace

SeriesChart::SeriesChart(QGraphicsScene& scene) : areaChart_(bareChart(scene, 1)), lineChart_(bareChart(scene, 3)) {}

SeriesChart::~SeriesChart() = default;

void SeriesChart::show(const std::vector<Shape>& shapes, const QRectF& area, const PlotStyle& style) {
    for (QChart* chart : {areaChart_.get(), lineChart_.get()}) {
        if (chart->geometry() == area) continue;
        chart->setGeometry(area);
        chart->setPlotArea({QPointF(), area.size()});
        chart->layout()->activate();
    }
    std::size_t areas = 0;
    std::size_t lines = 0;
    for (const Shape& shape : shapes) {
        if (shape.kind == Shape::Kind::area) {
            if (areas == areas_.size()) {
                auto* series = areas_.emplace_back(new QAreaSeries);
                series->setUpperSeries(new QLineSeries(series));
                series->setLowerSeries(new QLineSeries(series));
                attach(*areaChart_, series);
                series->setPen(Qt::NoPen);
            }
            QAreaSeries& series = *areas_[areas++];
            series.setBrush(style.colour(shape.stroke));
            refill(*series.lowerSeries(), shape.points);
            refill(*series.upperSeries(), shape.upper);
        } else if (shape.kind == Shape::Kind::line && !shape.hairline) {
            if (lines == lines_.size()) attach(*lineChart_, lines_.emplace_back(new QLineSeries));
            QPen pen = style.pen(shape.stroke);
            // Qt paints a solid series as separate segments, whose ends leave gaps or overlap. It paints a dashed
            // series as one path, so a solid line is given one very long dash.
            if (pen.style() == Qt::SolidLine) pen.setDashPattern({1e5, 1});
            lines_[lines]->setPen(pen);
            refill(*lines_[lines++], shape.points);
        }
    }
    for (std::size_t k = 0; k < areas_.size(); ++k) areas_[k]->setVisible(k < areas);
    for (std::size_t k = 0; k < lines_.size(); ++k) lines_[k]->setVisible(k < lines);
}

}  // namespace descent
