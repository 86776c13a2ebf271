// A film as the bytes of a GIF, an MP4 or a web page.
#pragma once

#include <QHash>
#include <QSize>
#include <set>

#include "core/plot/page/type.hpp"
#include "core/views/inspector/animation.hpp"
#include "ui/document/background_task.hpp"

namespace descent {

/// Neither can be transparent, so such a page comes out light.
std::string gifOf(const Film& film, const Page& page, const ReportProgress& progress);
std::string mp4Of(const Film& film, const Page& page, const ReportProgress& progress);
/// Its path. Throws FileError if it is not installed.
QString ffmpegProgram();

/// The last frame stays this much longer, so that a loop has an end.
constexpr double lastFrameSeconds = 1.5;
/// At the page's own resolution up to that many on its longer side, and even, as video needs it.
QSize framePixels(const Page& page, int most);
Page opaque(Page page);

/// One file that carries the study, and asks for nothing else.
std::string webPage(const Film& film, const Study& study, const std::string& caption, const ReportProgress& progress);

/// Returns a page for an <iframe>. It holds no fonts, but takes them from the `fonts` variable of the outer page, so
/// that they are stored once. The font faces that it uses are added to `faces`.
QString framedPage(const Film& film, const Study& study, const std::string& caption, const ReportProgress& progress,
                   std::set<Type>& faces);
/// Returns those faces with their font files, as the JSON for a page's `fonts` variable.
QString packedFonts(const std::set<Type>& faces, bool serif);

/// A page of the program's resources, with these in place of its @names@.
QString filledPage(const QString& resource, const QHash<QString, QString>& fields);

}  // namespace descent
