// Encodes an animation as an MP4, by piping its frames to the program ffmpeg.
#include <QProcess>
#include <QScopeGuard>
#include <QStandardPaths>
#include <QTemporaryDir>

#include "core/base/errors.hpp"
#include "core/base/system/files.hpp"
#include "ui/export/animation_files.hpp"
#include "ui/export/figure_renderer.hpp"

namespace descent {
namespace {

/// Returns the options for the best encoder that this ffmpeg has. H.264 plays in every browser and slide program, but
/// some builds of ffmpeg lack it. All of them have MPEG-4.
QStringList encoderOptions() {
    QProcess listing;
    listing.start(ffmpegProgram(), {"-hide_banner", "-encoders"});
    listing.closeWriteChannel();
    listing.waitForFinished();
    const QString encoders = QString::fromLatin1(listing.readAllStandardOutput());
    if (encoders.contains(" libx264 ")) return {"-c:v", "libx264"};
    for (const QString h264 : {"libopenh264", "h264_videotoolbox", "h264_mf"}) {
        if (encoders.contains(" " + h264 + " ")) return {"-c:v", h264, "-b:v", "4M"};
    }
    return {"-c:v", "mpeg4", "-q:v", "2"};
}

/// Returns the options that convert to BT.709 and tag the video so. Without the tags, a player guesses the conversion,
/// and the curves' colours shift.
QStringList colourOptions() {
    const QString filters =
        "scale=out_color_matrix=bt709:out_range=tv,format=yuv420p,"
        "setparams=color_primaries=bt709:color_trc=bt709:colorspace=bt709:range=tv";
    return {"-vf",   filters,      "-colorspace", "bt709",        "-color_primaries",
            "bt709", "-color_trc", "bt709",       "-color_range", "tv"};
}

}  // namespace

QString ffmpegProgram() {
    QString path = QStandardPaths::findExecutable("ffmpeg");
    if (path.isEmpty())
        throw FileError("an MP4 needs the program ffmpeg, which is not installed: install it, or save a GIF instead");
    return path;
}

std::string mp4Of(const AnimationClip& clip, const Page& page, const ReportProgress& progress) {
    const QTemporaryDir folder;
    if (!folder.isValid()) throw FileError("cannot make a temporary folder: " + folder.errorString().toStdString());
    const QSize size = framePixels(page, 1920);
    QProcess ffmpeg;
    const QStringList input = {"-loglevel",  "error",
                               "-f",         "rawvideo",
                               "-pix_fmt",   "rgba",
                               "-s",         QString("%1x%2").arg(size.width()).arg(size.height()),
                               "-framerate", QString::number(1 / clip.frame_seconds),
                               "-i",         "-"};
    const QStringList output = {"-movflags", "+faststart+write_colr", folder.filePath("film.mp4")};
    ffmpeg.start(ffmpegProgram(), input + encoderOptions() + colourOptions() + output);
    // Ends ffmpeg if the export is cancelled, because ~QProcess warns about a process that is still running.
    const auto ender = qScopeGuard([&] {
        ffmpeg.kill();
        ffmpeg.waitForFinished();
    });
    FigureRenderer renderer(opaque(page));
    const std::size_t count = clip.frames.size() + static_cast<std::size_t>(lastFrameSeconds / clip.frame_seconds);
    QImage image;
    for (std::size_t k = 0; k < count && ffmpeg.state() != QProcess::NotRunning; ++k) {
        if (k < clip.frames.size()) {
            renderer.show(clip.frames[k]);
            image = renderer.image(size).convertToFormat(QImage::Format_RGBA8888);
        }
        ffmpeg.write(reinterpret_cast<const char*>(image.constBits()), image.sizeInBytes());
        while (ffmpeg.bytesToWrite() > 0 && ffmpeg.state() != QProcess::NotRunning) {
            ffmpeg.waitForBytesWritten(50);
            progress(0.9 * static_cast<double>(k) / static_cast<double>(count));
        }
    }
    ffmpeg.closeWriteChannel();
    while (ffmpeg.state() != QProcess::NotRunning && !ffmpeg.waitForFinished(50)) progress(0.95);
    if (ffmpeg.error() == QProcess::FailedToStart || ffmpeg.exitStatus() != QProcess::NormalExit ||
        ffmpeg.exitCode() != 0) {
        const QString said = QString::fromLocal8Bit(ffmpeg.readAllStandardError()).simplified();
        throw FileError("ffmpeg failed: " + (said.isEmpty() ? ffmpeg.errorString() : said).toStdString());
    }
    return read_file(folder.filePath("film.mp4").toStdString());
}

}  // namespace descent
