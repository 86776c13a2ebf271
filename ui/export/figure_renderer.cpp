#include "ui/export/figure_renderer.hpp"

#include <QBuffer>
#include <QPdfWriter>
#include <QRegularExpression>
#include <QSvgGenerator>

#include "core/base/errors.hpp"
#include "core/base/text/maths.hpp"
#include "ui/charts/fonts.hpp"
#include "ui/text.hpp"

namespace descent {

void FigureRenderer::show(const Figure& figure) {
    scene_.show(figure, sheet_of(page_),
                {.dark = page_.dark(), .serif = page_.serif(), .transparent = page_.transparent()});
}

void FigureRenderer::paint(QPaintDevice& device, const QSizeF& size) {
    QPainter painter(&device);
    paintInto(painter, {QPointF(), size});
}

void FigureRenderer::paintInto(QPainter& painter, const QRectF& box) {
    painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
    scene_.render(&painter, box, scene_.sceneRect(), Qt::IgnoreAspectRatio);
}

QImage FigureRenderer::image(const QSize& pixels) {
    QImage out(pixels.expandedTo({1, 1}), QImage::Format_ARGB32_Premultiplied);
    if (out.isNull()) throw FileError("there is not enough memory for a picture of this size");
    out.fill(page_.transparent() ? QColor(Qt::transparent) : PlotStyle{.dark = page_.dark()}.background());
    paint(out, out.size());
    return page_.transparent() ? out : std::move(out).convertToFormat(QImage::Format_RGB32);
}

QByteArray FigureRenderer::svg(const std::string& stamp) {
    QBuffer buffer;
    QSvgGenerator generator;
    generator.setOutputDevice(&buffer);
    generator.setResolution(254);
    generator.setSize((QSizeF(page_.width_mm, page_.height_mm) * 10).toSize());
    generator.setViewBox(scene_.sceneRect());
    // QSvgGenerator escapes neither the title nor the description, so no text of the user's may go there.
    generator.setTitle("Descent Lab figure");
    generator.setDescription(qt(stamp));
    paint(generator, scene_.sceneRect().size());
    // Adds fallback fonts. The generator escapes quotes in the user's text, so the pattern matches only real
    // attributes.
    const QString families = page_.serif() ? ", Georgia, 'DejaVu Sans', serif" : ", Verdana, sans-serif";
    static const QRegularExpression anyFamily(R"( font-family="[^"]*")");
    return QString::fromUtf8(buffer.data())
        .replace(anyFamily, " font-family=\"'" + fontFamily(page_.serif()) + "'" + families + "\"")
        .toUtf8();
}

QByteArray FigureRenderer::pdf(const std::string& stamp) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    writer.setCreator("Descent Lab");
    writer.setTitle(qt(as_plain(scene_.figure().title)).simplified());
    writer.setPageSize(
        QPageSize(QSizeF(page_.width_mm, page_.height_mm), QPageSize::Millimeter, {}, QPageSize::ExactMatch));
    writer.setPageMargins({});
    writer.setDocumentXmpMetadata(QByteArray::fromStdString(
        R"(<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">)"
        R"(<rdf:Description rdf:about="" xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:source>)" +
        stamp + "</dc:source></rdf:Description></rdf:RDF></x:xmpmeta>"));
    paint(writer, QSizeF(writer.width(), writer.height()));
    return buffer.data();
}

QImage figureImage(const Figure& figure, const Page& page, double dpi) {
    FigureRenderer renderer(page, figure);
    QImage image = renderer.image((QSizeF(page.width_mm, page.height_mm) * dpi / mmPerInch).toSize());
    image.setDotsPerMeterX(qRound(1000 * dpi / mmPerInch));
    image.setDotsPerMeterY(image.dotsPerMeterX());
    return image;
}

}  // namespace descent
