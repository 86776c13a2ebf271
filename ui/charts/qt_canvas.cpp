#include "ui/charts/qt_canvas.hpp"

#include <QPaintEngine>

#include "core/plot/figure/shading.hpp"
#include "ui/charts/fonts.hpp"
#include "ui/text.hpp"

namespace descent {
QPolygonF polygonOf(std::span<const Point> points) {
    QPolygonF out;
    for (const Point& point : points) out += toQt(point);
    return out;
}

void QtCanvas::use(const Stroke& stroke, bool filled) {
    if (const QPen pen = filled ? QPen(Qt::NoPen) : style_.pen(stroke); pen != painter_.pen()) painter_.setPen(pen);
    if (const QBrush brush = filled ? style_.colour(stroke) : QBrush(); brush != painter_.brush())
        painter_.setBrush(brush);
}

void QtCanvas::line(std::span<const Point> points, const Stroke& stroke) {
    use(stroke, false);
    painter_.drawPolyline(polygonOf(points));
}

void QtCanvas::polygon(std::span<const Point> points, const Stroke& stroke, bool filled) {
    use(stroke, filled);
    painter_.drawPolygon(polygonOf(points));
}

void QtCanvas::circles(std::span<const Point> centres, double radius, const Stroke& stroke, bool filled) {
    use(stroke, filled);
    for (const Point& centre : centres) painter_.drawEllipse(toQt(centre), radius, radius);
}

void QtCanvas::shading(const Box& box, const Panel& panel) {
    // Many PDF viewers do not smooth an image, so a PDF gets a finer one.
    const int side = painter_.paintEngine()->type() == QPaintEngine::Pdf ? 480 : shading_side(panel);
    QImage image(side, side, QImage::Format_RGB32);
    std::ranges::transform(shading_pixels(panel, side, style_.dark), reinterpret_cast<QRgb*>(image.bits()),
                           [](const Rgb& pixel) { return qRgb(pixel[0], pixel[1], pixel[2]); });
    painter_.setRenderHint(QPainter::SmoothPixmapTransform);
    painter_.drawImage(toQt(box), image);
}

void QtCanvas::text(const std::string& text, const Type& type, const Point& at, const std::string& colour,
                    bool upright) {
    use({colour}, false);
    if (const QFont font = figureFont(type, style_.serif); font != painter_.font()) painter_.setFont(font);
    if (!upright) return painter_.drawText(toQt(at), qt(text));
    painter_.save();
    painter_.translate(toQt(at));
    painter_.rotate(-90);
    painter_.drawText(QPointF(), qt(text));
    painter_.restore();
}

}  // namespace descent
