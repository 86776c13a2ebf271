#include "ui/export/figure_files.hpp"

#include <QBuffer>
#include <QClipboard>
#include <QGuiApplication>
#include <QMimeData>

#include "core/base/errors.hpp"
#include "core/base/system/files.hpp"
#include "core/base/text/spelling.hpp"
#include "core/io/data_records.hpp"
#include "core/io/figure_stamp.hpp"
#include "core/io/study_file.hpp"
#include "core/plot/panels/caption.hpp"
#include "core/plot/scripts/scripts.hpp"
#include "ui/charts/fonts.hpp"
#include "ui/export/animation_files.hpp"
#include "ui/export/figure_renderer.hpp"
#include "ui/export/study_page.hpp"

namespace descent {
namespace {

std::string png(const Figure& figure, const Study& study) {
    QBuffer buffer;
    if (!figureImage(figure, study.view.page, study.view.page.dpi).save(&buffer, "PNG", 70))
        throw FileError("the picture could not be encoded as PNG");
    return stamped_png(buffer.data().toStdString(), study);
}

std::string formatOf(const std::filesystem::path& path) {
    return lower_case(path.extension().string());
}

std::string animationBytes(const Exported& given, const Study& recorded, const std::string& format,
                           const ReportProgress& progress) {
    const AnimationClip clip = runInBackground<AnimationClip>(
        [study = given.study, results = given.results, figure = given.figure](const std::stop_token& stop,
                                                                              const ReportProgress& report) {
            return make_animation(study, results, figure, stop, report);
        },
        [&](double share) { progress(share / 2); });
    const ReportProgress painting = [&](double share) { progress((1 + share) / 2); };

    return (format == ".gif" ? gifOf : mp4Of)(clip, recorded.view.page, painting);
}

}  // namespace

bool carriesStudy(const std::filesystem::path& path) {
    const std::string format = formatOf(path);
    return format == ".png" || format == ".svg" || format == ".pdf" || format == ".html";
}

bool isWebPage(const std::filesystem::path& path) {
    return formatOf(path) == ".html";
}

bool isAnimated(const std::filesystem::path& path) {
    const std::string format = formatOf(path);
    return format == ".gif" || format == ".mp4" || format == ".html";
}

std::optional<std::filesystem::path> tableBeside(const std::filesystem::path& path) {
    if (formatOf(path) != ".py") return std::nullopt;
    return path.parent_path() / (path.stem().string() + "-data.csv");
}

void requireFigureFormat(const std::filesystem::path& path, const Study& study) {
    const std::string format = formatOf(path);
    std::error_code ignored;
    if (const auto table = tableBeside(path);
        table && is_regular_file(*table, ignored) && !read_file(*table, SIZE_MAX).starts_with(matplotlib_csv_header)) {
        throw InputError("the script's numbers would replace " + table->string() +
                         ", which is another table: move it, or give the script another name");
    }
    if (isAnimated(path) && !has_motion(study) && format != ".html")
        throw InputError("an animation needs a visible curve, and a sweep or a model that is trained step by step");
    if (format == ".mp4") ffmpegProgram();
    if (carriesStudy(path) || isAnimated(path) || format == ".tex" || format == ".py" || format == ".txt") return;
    throw InputError(
        "a figure's name must end in .png, .svg, .pdf, .tex (pgfplots), .py (matplotlib), .gif, .mp4, .html or .txt "
        "(caption), and " +
        in_quotes(path.string()) + " does not");
}

void writeFigure(const Exported& given, const std::filesystem::path& path, const ReportProgress& progress) {
    requireFigureFormat(path, given.study);
    const Study recorded = for_publication(given.study, path, given.results.plan.get());
    const Figure& figure = given.figure;
    const Page& page = recorded.view.page;
    const std::string format = formatOf(path);
    if (format == ".txt") return write_file(path, caption(given.study, given.results, figure));
    if (format == ".tex") return write_file(path, pgfplots_source(figure, page, measureIn(page.serif())));
    if (format == ".png") return write_file(path, png(figure, recorded));
    if (isWebPage(path)) return write_file(path, studyPage(given, path, progress));
    if (isAnimated(path)) return write_file(path, animationBytes(given, recorded, format, progress));
    if (format != ".py") {
        FigureRenderer renderer(page, figure);
        const std::string stamp = study_stamp(recorded);
        return write_file(path, (format == ".svg" ? renderer.svg(stamp) : renderer.pdf(stamp)).toStdString());
    }
    const std::filesystem::path table = tableBeside(path).value();
    const MatplotlibFiles files = matplotlib_files(figure, page, measureIn(page.serif()), table.filename().string());
    write_file(table, files.csv);
    write_file(path, files.script);
}

void copyFigure(const Exported& given) {
    // A copied figure has no folder, so its study names the data as if the figure lay beside the data file.
    const std::set<std::string> files = data_files_of(given.study);
    const Study recorded = for_publication(given.study, files.empty() ? "" : *files.begin(), given.results.plan.get());
    const QByteArray picture = QByteArray::fromStdString(png(given.figure, recorded));
    auto data = std::make_unique<QMimeData>();
    data->setData("image/png", picture);
    data->setData("image/svg+xml", FigureRenderer(recorded.view.page, given.figure).svg(study_stamp(recorded)));
    data->setImageData(QImage::fromData(picture));
    QGuiApplication::clipboard()->setMimeData(data.release());
}

}  // namespace descent
