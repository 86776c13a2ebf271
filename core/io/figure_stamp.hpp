// The study that an exported figure carries.
#pragma once

#include <string>
#include <string_view>

#include "core/study/study.hpp"

namespace descent {

/// The study as one word of plain ASCII, which is safe in any figure's metadata and found again by a byte search.
std::string study_stamp(const Study& study);
/// Adds the stamp to a PNG as an uncompressed text chunk.
std::string stamped_png(std::string png, const Study& study);

/// Whether the bytes start like a PNG, a PDF, an SVG or a web page.
bool is_figure(std::string_view bytes);
/// The JSON of the study in a figure. Throws InputError.
std::string carried_study(std::string_view bytes);

}  // namespace descent
