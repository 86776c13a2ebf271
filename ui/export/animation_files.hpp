// Encodes an animation as a GIF, an MP4 or a web page.
#pragma once

#include <QHash>
#include <QSize>
#include <set>

#include "core/plot/page/type.hpp"
#include "core/views/inspector/animation.hpp"
#include "ui/document/background_task.hpp"

namespace descent {

/// These two return the file's bytes. Neither format can be transparent, so a transparent page comes out light.
std::string gifOf(const AnimationClip& clip, const Page& page, const ReportProgress& progress);
std::string mp4Of(const AnimationClip& clip, const Page& page, const ReportProgress& progress);
/// Returns the path of ffmpeg. Throws FileError if it is not installed.
QString ffmpegProgram();

/// The last frame is shown this much longer, so that the viewer of a loop sees where it ends.
constexpr double lastFrameSeconds = 1.5;
/// Returns a frame's size at the page's resolution, scaled down to at most `most` pixels on its longer side. Both sides
/// are even, as video encoders require.
QSize framePixels(const Page& page, int most);
Page opaque(Page page);

/// Returns a self-contained HTML page, which also carries the study.
std::string webPage(const AnimationClip& clip, const Study& study, const std::string& caption,
                    const ReportProgress& progress);

/// Returns a page for an <iframe>. It holds no fonts, but takes them from the `fonts` variable of the outer page, so
/// that they are stored once. The font faces that it uses are added to `faces`.
QString framedPage(const AnimationClip& clip, const Study& study, const std::string& caption,
                   const ReportProgress& progress, std::set<Type>& faces);
/// Returns those faces with their font files, as the JSON for a page's `fonts` variable.
QString packedFonts(const std::set<Type>& faces, bool serif);

/// Returns an HTML template from the program's resources, with each @name@ in it replaced by that field.
QString filledPage(const QString& resource, const QHash<QString, QString>& fields);

}  // namespace descent
