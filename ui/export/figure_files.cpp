#include "ui/export/figure_files.hpp"

#include <QBuffer>
#include <QClipboard>
#include <QGuiApplication>
#include <QMimeData>
#include <QPdfWriter>
#include <QSvgGenerator>

#include "core/errors.hpp"
#include "core/figure/caption.hpp"
#include "core/figure/scripts.hpp"
#include "core/study/data_records.hpp"
#include "core/study/study_file.hpp"
#include "core/system/files.hpp"
#include "core/text/spelling.hpp"
#include "ui/charts/figure_scene.hpp"
#include "ui/text.hpp"

namespace descent {
namespace {

constexpr double mmPerInch = 25.4;

/// Pixel-size fonts are whole numbers, so the scene is always drawn with one size and scaled to the page.
constexpr PlotStyle printStyle = {.fontPixels = 24, .lineWidth = 3.3};

QSizeF sceneSize(const Page& page) {
    return QSizeF(page.width_mm, page.height_mm) * (72 / mmPerInch * printStyle.fontPixels / page.font_pt);
}

void paint(QPaintDevice& device, const QSizeF& target, const Figure& figure, const Page& page) {
    FigureScene scene;
    scene.show(figure, sceneSize(page), printStyle);
    QPainter painter(&device);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
    scene.render(&painter, {QPointF(), target}, scene.sceneRect(), Qt::IgnoreAspectRatio);
}

std::string png(const Exported& exported) {
    const Page& page = exported.study.view.page;
    QBuffer buffer;
    if (!figureImage(exported.figure, page, page.dpi).save(&buffer, "PNG", 70))
        throw FileError("the picture could not be encoded as PNG");
    return stamped_png(buffer.data().toStdString(), exported.study);
}

std::string svg(const Exported& exported) {
    const Page& page = exported.study.view.page;
    QBuffer buffer;
    QSvgGenerator generator;
    generator.setOutputDevice(&buffer);
    generator.setResolution(254);
    generator.setSize((QSizeF(page.width_mm, page.height_mm) * 10).toSize());
    generator.setViewBox(QRectF(QPointF(), sceneSize(page)));
    // The generator escapes neither of these, so users' text stays out of them.
    generator.setTitle("Descent Lab figure");
    generator.setDescription(qt(study_stamp(exported.study)));
    paint(generator, sceneSize(page), exported.figure, page);
    return buffer.data().toStdString();
}

std::string pdf(const Exported& exported) {
    const Page& page = exported.study.view.page;
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    writer.setCreator("Descent Lab");
    writer.setTitle(paintable(exported.figure.title));
    writer.setPageSize(
        QPageSize(QSizeF(page.width_mm, page.height_mm), QPageSize::Millimeter, {}, QPageSize::ExactMatch));
    writer.setPageMargins({});
    writer.setDocumentXmpMetadata(QByteArray::fromStdString(
        R"(<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">)"
        R"(<rdf:Description rdf:about="" xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:source>)" +
        study_stamp(exported.study) + "</dc:source></rdf:Description></rdf:RDF></x:xmpmeta>"));
    paint(writer, QSizeF(writer.width(), writer.height()), exported.figure, page);
    return buffer.data().toStdString();
}

std::string formatOf(const std::filesystem::path& path) {
    return lower_case(path.extension().string());
}

}  // namespace

bool isPainted(const std::filesystem::path& path) {
    const std::string format = formatOf(path);
    return format == ".png" || format == ".svg" || format == ".pdf";
}

void requireFigureFormat(const std::filesystem::path& path) {
    const std::string format = formatOf(path);
    if (isPainted(path) || format == ".tex" || format == ".py" || format == ".txt") return;
    throw InputError(
        "a figure's name must end in .png, .svg, .pdf, .tex (pgfplots), .py (matplotlib) or .txt (caption), and " +
        in_quotes(path.string()) + " does not");
}

QImage figureImage(const Figure& figure, const Page& page, double dpi) {
    QImage image((QSizeF(page.width_mm, page.height_mm) * dpi / mmPerInch).toSize().expandedTo({1, 1}),
                 QImage::Format_ARGB32_Premultiplied);
    if (image.isNull()) throw FileError("there is not enough memory for a picture of this size");
    image.fill(Qt::white);
    paint(image, image.size(), figure, page);
    image.setDotsPerMeterX(qRound(1000 * dpi / mmPerInch));
    image.setDotsPerMeterY(image.dotsPerMeterX());
    return std::move(image).convertToFormat(QImage::Format_RGB32);
}

void writeFigure(const Exported& given, const std::filesystem::path& path) {
    requireFigureFormat(path);
    const Study recorded = with_data_recorded(given.study, path);
    const Exported exported{given.figure, recorded, given.results};
    const std::string format = formatOf(path);
    if (format == ".txt") return write_file(path, caption(given.study, given.results, given.figure));
    if (format == ".tex") return write_file(path, pgfplots_source(exported.figure, exported.study.view.page));
    if (format != ".py")
        return write_file(path, format == ".png" ? png(exported) : format == ".svg" ? svg(exported) : pdf(exported));
    const std::string dataName = path.stem().string() + "-data.csv";
    const MatplotlibFiles files = matplotlib_files(exported.figure, exported.study.view.page, dataName);
    write_file(path.parent_path() / dataName, files.csv);
    write_file(path, files.script);
}

void copyFigure(const Exported& given) {
    // Nobody knows where it will be pasted, so it names its data as if it lay beside that.
    const std::set<std::string> files = data_files_of(given.study);
    const Study recorded = with_data_recorded(given.study, files.empty() ? "" : *files.begin());
    const Exported exported{given.figure, recorded, given.results};
    const QByteArray picture = QByteArray::fromStdString(png(exported));
    auto data = std::make_unique<QMimeData>();
    data->setData("image/png", picture);
    data->setData("image/svg+xml", QByteArray::fromStdString(svg(exported)));
    data->setImageData(QImage::fromData(picture));
    QGuiApplication::clipboard()->setMimeData(data.release());
}

}  // namespace descent
