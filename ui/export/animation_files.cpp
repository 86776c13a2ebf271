// What the GIF and the MP4 encoders share.
#include "ui/export/animation_files.hpp"

#include <algorithm>

#include "ui/export/figure_renderer.hpp"

namespace descent {

QSize framePixels(const Page& page, int most) {
    const double perMm = std::min(page.dpi / mmPerInch, most / std::max(page.width_mm, page.height_mm));
    return 2 * (QSizeF(page.width_mm, page.height_mm) * perMm / 2).toSize();
}

Page opaque(Page page) {
    if (page.transparent()) page.theme = Page{}.theme;
    return page;
}

}  // namespace descent
