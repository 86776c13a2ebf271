// Renders figures as bitmap, SVG or PDF, on a page of a given size and look.
#pragma once

#include <QImage>

#include "ui/charts/figure_scene.hpp"

namespace descent {

constexpr double mmPerInch = 25.4;

class FigureRenderer {
public:
    explicit FigureRenderer(Page page) : page_(std::move(page)) {}
    FigureRenderer(Page page, const Figure& figure) : page_(std::move(page)) { show(figure); }

    /// Lays out the figure that the calls below render. One renderer can be used for many figures in turn.
    void show(const Figure& figure);
    [[nodiscard]] const Layout& layout() const { return scene_.layout(); }

    [[nodiscard]] QImage image(const QSize& pixels);
    /// These two write `stamp` into the file's metadata without escaping it, so it must be plain ASCII (see
    /// study_stamp).
    [[nodiscard]] QByteArray svg(const std::string& stamp);
    [[nodiscard]] QByteArray pdf(const std::string& stamp);

    /// Paints the figure into a box on a larger page, such as a handout's.
    void paintInto(QPainter& painter, const QRectF& box);

private:
    void paint(QPaintDevice& device, const QSizeF& size);

    Page page_;
    FigureScene scene_;
};

QImage figureImage(const Figure& figure, const Page& page, double dpi);

}  // namespace descent
