// A figure as source for other plotting tools.
#pragma once

#include "core/figure/figure.hpp"
#include "core/study/view.hpp"

namespace descent {

/// The figure's own, but below where a column of all its entries would be taller than the page.
std::string legend_place_in_script(const Figure& figure, const Page& page);

/// A tikzpicture to \input. It compiles with pdflatex, given the packages named in its first lines.
std::string pgfplots_source(const Figure& figure, const Page& page);

/// Any text as pdflatex input that prints it. What pdflatex has no glyph for becomes its code point, as [U+4E2D].
std::string tex_text(const std::string& text);

struct MatplotlibFiles {
    std::string script;
    std::string csv;
};
/// The script reads the CSV of this name from its own folder, and writes a PDF beside itself.
MatplotlibFiles matplotlib_files(const Figure& figure, const Page& page, const std::string& csv_name);

}  // namespace descent
