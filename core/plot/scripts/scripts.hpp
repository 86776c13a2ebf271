// Exports a figure as source code for other plotting tools.
#pragma once

#include "core/plot/page/layout.hpp"

namespace descent {

/// A tikzpicture to \input. It compiles with pdflatex, given the packages named in its first lines.
std::string pgfplots_source(const Figure& figure, const Page& page, const Measure& measure);

/// Returns pdflatex source that prints the marked text. A character without a glyph becomes its code point, as in
/// [U+4E2D].
std::string tex_text(const std::string& marked);

constexpr std::string_view matplotlib_csv_header = "panel,mark,label,x,y,x2,y2,value\n";

struct MatplotlibFiles {
    std::string script;
    std::string csv;
};
/// The script reads the CSV of this name from its own folder, and writes a PDF beside itself.
MatplotlibFiles matplotlib_files(const Figure& figure, const Page& page, const Measure& measure,
                                 const std::string& csv_name);

}  // namespace descent
