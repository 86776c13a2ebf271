#include "core/plot/scripts/tex_paths.hpp"

#include <fmt/format.h>

#include <cmath>
#include <set>

namespace descent {

// A dot is a line of no length with round ends. Tiles overlap a little, so that no seam shows between two.
std::string tex_path_macros() {
    return R"(\def\labdot#1,#2;{\pgfpathqmoveto{#1pt}{#2pt}\pgfpathqlineto{#1pt}{#2pt}\pgfusepathqstroke}%
\def\labtile#1,#2,#3,#4,#5,#6,#7;{\csname pgfsys@color@rgb@fill\endcsname{#1}{#2}{#3}%
  \csname pgfsys@rect\endcsname{#4pt}{#5pt}{#6pt}{#7pt}\csname pgfsys@fill\endcsname}%
)";
}

std::string tex_dots(const std::vector<Point>& places, const std::string& style) {
    std::string text = "\\begin{scope}[line cap=round, " + style + "]";
    for (std::size_t k = 0; k < places.size(); ++k)
        text += fmt::format("{}\\labdot{:.2f},{:.2f};", k % 5 == 0 ? "%\n" : "", places[k].x, places[k].y);
    return text + "%\n\\end{scope}\n";
}

std::string tex_tile(const Point& low, const Point& high, const Rgb& colour) {
    constexpr double overlap = 0.1;
    return fmt::format("\\labtile{:.3f},{:.3f},{:.3f},{:.2f},{:.2f},{:.2f},{:.2f};%\n", colour[0] / 255.0,
                       colour[1] / 255.0, colour[2] / 255.0, low.x, low.y, high.x - low.x + overlap,
                       high.y - low.y + overlap);
}

std::vector<Point> without_overlaps(const std::vector<Point>& places, double side) {
    std::set<std::pair<long, long>> taken;
    std::vector<Point> out;
    for (const Point& place : places) {
        if (taken.emplace(std::lround(place.x / side), std::lround(place.y / side)).second) out.push_back(place);
    }
    return out;
}

}  // namespace descent
