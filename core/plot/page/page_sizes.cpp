#include "core/plot/page/page_sizes.hpp"

#include <algorithm>

namespace descent {
namespace {

/// Returns how many rows of panels the page has. A row of small inset panels counts as three quarters.
double rows_on_page(const Figure& figure, std::size_t side_by_side) {
    if (figure.rows() < 2)
        return std::ceil(static_cast<double>(figure.panels.size()) / static_cast<double>(side_by_side));
    double rows = 0;
    for (std::size_t k = 0; k < figure.panels.size(); ++k) {
        if (figure.starts_row(k)) rows += figure.panels[k].inset ? 0.75 : 1;
    }
    return rows;
}

Page resized(Page page, double width_mm, double height_mm, double dpi, double font_pt) {
    page.width_mm = width_mm;
    page.height_mm = height_mm;
    page.dpi = dpi;
    page.font_pt = font_pt;
    return page;
}

}  // namespace

const std::vector<Choice>& page_sizes() {
    static const std::vector<Choice> list = {
        {"column", "One column (85 mm)", ""}, {"page", "Two columns (180 mm)", ""}, {"slide", "Slide (16:9)", ""}};
    return list;
}

Page sized_page(const std::string& size, Page look, const Figure& figure) {
    if (size == "slide") return resized(std::move(look), 254, 142.9, 192, 16);
    if (size == "page")
        return resized(std::move(look), 180, std::clamp(30 + 40 * rows_on_page(figure, 3), 105.0, 230.0), 300, 9);
    const double each = figure.rows() < 2 ? 42 : 30;
    return resized(std::move(look), 85,
                   std::clamp(20 + each * rows_on_page(figure, figure.panels.size() > 3 ? 2 : 1), 75.0, 230.0), 600, 7);
}

}  // namespace descent
