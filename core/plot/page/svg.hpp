// A laid-out figure as SVG, without Qt and without a font file. Web pages are drawn this way.
#pragma once

#include <map>

#include "core/plot/page/layout.hpp"

namespace descent {

/// The widths of a font's characters. With them a figure is laid out the same in every browser.
struct FontWidths {
    bool serif = false;
    /// In thousandths of the font's size: regular, and bold. A character that is not here is as wide as the size.
    std::map<char32_t, std::array<int, 2>> characters;

    /// The result refers to this object.
    [[nodiscard]] Measure measure() const;
};

struct SvgOptions {
    bool dark = false;
    /// More attributes of the <svg> element, and more elements at its end. Neither is escaped.
    std::string attributes;
    std::string elements;
};

/// Returns an <svg> element. Each text is fitted to its measured width, so that any font can stand in.
std::string svg_of(const Figure& figure, const Layout& layout, const FontWidths& font, const SvgOptions& options);

}  // namespace descent
