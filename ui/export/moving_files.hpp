// A film as the bytes of a GIF, an MP4 or a web page.
#pragma once

#include <QImage>

#include <QHash>
#include <set>
#include "core/plot/page/type.hpp"
#include "core/views/inspector/animation.hpp"
#include "ui/export/figure_files.hpp"

namespace descent {

/// Neither can be transparent, so such a page comes out light.
std::string gifOf(const Film& film, const Page& page, const Advance& advance);
std::string mp4Of(const Film& film, const Page& page, const Advance& advance);
/// Its path. Throws FileError if it is not installed.
QString ffmpegProgram();

/// The last frame stays this much longer, so that a loop has an end.
constexpr double lastFrameSeconds = 1.5;
/// At the page's own resolution up to that many on its longer side, and even, as video needs it.
QSize framePixels(const Page& page, int most);
Page opaque(Page page);

/// One file that carries the study, and asks for nothing else.
std::string webPage(const Film& film, const Study& study, const std::string& caption, const Advance& advance);

/// Pages for the frames of one outer page, which holds their fonts once, as its `fonts`.
class FramedPages {
public:
    [[nodiscard]] QString page(const Film& film, const Study& study, const std::string& caption,
                               const Advance& advance);
    /// As JSON.
    [[nodiscard]] QString fonts() const;

private:
    std::set<Type> faces_;
};

/// A page of the program's resources, with these in place of its @names@.
QString filledPage(const QString& resource, const QHash<QString, QString>& fields);

}  // namespace descent
