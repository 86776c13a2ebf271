// The standard page sizes for exports. Except for the slide, a page is as high as the figure's rows need.
#pragma once

#include "core/plot/figure/figure.hpp"
#include "core/study/view.hpp"

namespace descent {

const std::vector<Choice>& page_sizes();
/// Returns the page for a key of page_sizes(), with the theme and the font of `look`.
Page sized_page(const std::string& size, Page look, const Figure& figure);

}  // namespace descent
