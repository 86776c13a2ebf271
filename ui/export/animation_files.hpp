// Encodes an animation as a GIF or an MP4.
#pragma once

#include <QSize>
#include <QString>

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

}  // namespace descent
