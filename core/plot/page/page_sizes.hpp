// The usual sizes of a page. Those that can grow are as high as the figure's rows need.
#pragma once

#include "core/plot/figure/figure.hpp"
#include "core/study/view.hpp"

namespace descent {

const std::vector<Choice>& page_sizes();
/// With the theme and the font of `look`.
Page sized_page(const std::string& size, Page look, const Figure& figure);
/// For a web page, on a desk or on a phone.
Page screen_page(Page look, const Figure& figure, bool narrow);

}  // namespace descent
