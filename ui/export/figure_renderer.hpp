// Paints figures onto a page of a given size and look, one after another.
#pragma once

#include <QImage>

#include "ui/charts/figure_scene.hpp"

namespace descent {

constexpr double mmPerInch = 25.4;

class FigureRenderer {
public:
    explicit FigureRenderer(Page page) : page_(std::move(page)) {}

    void show(const Figure& figure);
    [[nodiscard]] const Layout& layout() const { return scene_.layout(); }

    [[nodiscard]] QImage image(const QSize& pixels);
    /// The stamp is plain ASCII for its metadata.
    [[nodiscard]] QByteArray svg(const std::string& stamp);
    [[nodiscard]] QByteArray pdf(const std::string& stamp);

    /// Onto a page that holds more.
    void paintInto(QPainter& painter, const QRectF& box);

private:
    void paint(QPaintDevice& device, const QSizeF& size);

    Page page_;
    FigureScene scene_;
};

QImage figureImage(const Figure& figure, const Page& page, double dpi);

}  // namespace descent
