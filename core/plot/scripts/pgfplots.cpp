// Exports a figure as LaTeX source for pgfplots.
#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "core/base/errors.hpp"
#include "core/base/text/spelling.hpp"
#include "core/plot/figure/shading.hpp"
#include "core/plot/scripts/scripts.hpp"

namespace descent {
namespace {

/// The most points that pgfplots, and TeX as a whole, can hold. Dots, points of lines and tiles count together.
constexpr std::size_t most_pgfplots_points = 2500;
constexpr std::size_t most_tex_points = 45000;

/// TeX holds a whole picture in a fixed memory, which a few thousand pgfplots marks fill. Written with PGF's
/// lowest-level commands, tens of thousands of dots and tiles fit. A dot is a line of no length with round ends.
constexpr std::string_view tex_path_macros =
    R"(\def\labdot#1,#2;{\pgfpathqmoveto{#1pt}{#2pt}\pgfpathqlineto{#1pt}{#2pt}\pgfusepathqstroke}%
\def\labtile#1,#2,#3,#4,#5,#6,#7;{\csname pgfsys@color@rgb@fill\endcsname{#1}{#2}{#3}%
  \csname pgfsys@rect\endcsname{#4pt}{#5pt}{#6pt}{#7pt}\csname pgfsys@fill\endcsname}%
)";

/// A filled rectangle between two corners, in TeX's points.
std::string tex_tile(const Point& low, const Point& high, const Rgb& colour) {
    constexpr double overlap = 0.1;  // So that no seam shows between two tiles.
    return fmt::format("\\labtile{:.3f},{:.3f},{:.3f},{:.2f},{:.2f},{:.2f},{:.2f};%\n", colour[0] / 255.0,
                       colour[1] / 255.0, colour[2] / 255.0, low.x, low.y, high.x - low.x + overlap,
                       high.y - low.y + overlap);
}

std::string tex_colour(const Rgb& colour) {
    return fmt::format("{{rgb,255:red,{};green,{};blue,{}}}", colour[0], colour[1], colour[2]);
}

/// Wraps the source in a scope, so that the colours which it sets do not affect what follows.
std::string scoped(const std::string& source) {
    return "\\begin{scope}\n" + source + "\\end{scope}\n";
}

/// An axis as it is given to pgfplots. TeX's lengths end at 16384 pt, and for a narrow range such as [1000, 1001] the
/// origin lies further away than that. Such an axis is given the range from 0 to 1 instead.
class TexAxis {
public:
    TexAxis(const Axis& axis, double side_pt) : axis_(axis) {
        const double low = axis.log ? std::log(axis.low) : axis.low;
        const double high = axis.log ? std::log(axis.high) : axis.high;
        const double furthest = std::max(std::abs(low), std::abs(high));
        in_own_units_ = furthest / (high - low) * side_pt < 8000 && furthest > 1e-30 && furthest < 1e30;
    }

    [[nodiscard]] std::string at(double place) const {
        return fmt::format("{:.8g}", in_own_units_ ? axis_.value_at(place) : place);
    }

    [[nodiscard]] std::string options(char name, const Ticks& ticks, bool numbered) const {
        std::vector<std::string> major;
        std::vector<std::string> minor;
        std::vector<std::string> labels;
        for (const Tick& tick : ticks.major) {
            major.push_back(at(tick.place));
            labels.push_back("{" + tex_text(tick.text) +
                             (tick.exponent.empty() ? "" : "\\textsuperscript{" + tex_text(tick.exponent) + "}") + "}");
        }
        for (const double place : ticks.minor) minor.push_back(at(place));
        const auto list = [](const std::vector<std::string>& items) {
            return items.empty() ? "\\empty" : "{" + joined(items, ",") + "}";
        };
        return fmt::format(
            "{0}mode={1}, {0}min={2}, {0}max={3}, {0}tick={4}, {0}ticklabels={5},\n  minor {0}tick={{{6}}}", name,
            axis_.log && in_own_units_ ? "log" : "normal", at(0), at(1), list(major),
            numbered ? list(labels) : "\\empty", joined(minor, ","));
    }

private:
    const Axis& axis_;
    bool in_own_units_;
};

class TexWriter {
public:
    TexWriter(const Figure& figure, const Page& page, const Measure& measure)
        : figure_(figure), page_(page), layout_(lay_out_whole(figure, page, measure)) {
        for (const Panel& panel : figure.panels) shapes_.push_back(shapes_of(panel));
        // If there are too many points for TeX, merge dots that nearly cover each other, up to half a dot's size apart.
        for (int halvings = 3; halvings >= 0 && points() > most_tex_points; --halvings)
            merge_dots(std::ldexp(1, -halvings));
        if (points() > most_tex_points) {
            throw InputError(
                fmt::format("this figure has {} points, but TeX has memory for only {}: export it as a PDF", points(),
                            most_tex_points));
        }
        too_many_points_ = points() > most_pgfplots_points;
    }

    [[nodiscard]] std::string source() const {
        const double em = layout_.sheet.em * pt_;
        std::string text = fmt::format(
            "% Made by Descent Lab. In the preamble:\n"
            "%   \\usepackage[T1]{{fontenc}} \\usepackage{{pgfplots}} \\pgfplotsset{{compat=1.16}}\n"
            "\\begin{{tikzpicture}}[color={0}, {1}]\n"
            "\\providecommand{{\\mathbb}}{{\\mathbf}}% Without amssymb.\n"
            "\\def\\within#1#2{{\\sbox0{{#2}}\\ifdim\\wd0>#1\\resizebox{{#1}}{{\\height}}{{#2}}\\else#2\\fi}}"
            "% For a wide font.\n"
            "\\pgfplotsset{{every axis/.append style={{anchor=south west, scale only axis, axis lines*=left, tick "
            "align=outside,\n"
            "  axis line style={{{2}}}, tick style={{{2}}}, major tick length={3:.1f}pt, minor tick length=0pt, scaled "
            "ticks=false,\n"
            "  major grid style={{{4}}}, minor grid style={{{5}}}, tick label style={{inner sep={6:.1f}pt, {7}}},\n"
            "  clip=false, every axis plot/.append style={{line join=round}}}}}}\n"
            "\\useasboundingbox (0,0) rectangle {8};\n",
            colour(ink), font(Type{layout_.sheet.em}), line_style({muted, 0, 0.5}), 0.3 * em,
            line_style(grid_stroke(true, page_.transparent())), line_style(grid_stroke(false, page_.transparent())),
            0.25 * em, font(Type{layout_.sheet.em}.scaled(0.92)), at({layout_.sheet.width, 0}));
        if (too_many_points_) text += tex_path_macros;
        if (page_.dark())
            text += scoped(fill({0, 0, layout_.sheet.width, layout_.sheet.height}, colour_on(paper, true)));
        for (std::size_t k = 0; k < figure_.panels.size(); ++k) {
            if (!layout_.frames[k].collapsed) text += panel_source(figure_.panels[k], shapes_[k], layout_.frames[k]);
        }
        for (const Shape& shape : layout_.shapes) text += drawn(shape);
        for (const Words& words : layout_.words) text += nodes(words);
        return text + "\\end{tikzpicture}\n";
    }

private:
    [[nodiscard]] std::size_t points() const {
        std::size_t count = 0;
        for (std::size_t k = 0; k < shapes_.size(); ++k) {
            for (const Shape& shape : shapes_[k]) count += shape.outline().size();
            if (const auto& heat = figure_.panels[k].heat)
                count += heat->shading ? shading_side_ * shading_side_ : static_cast<int>(heat->tiles.size());
        }
        return count;
    }

    /// Divides each panel into squares whose side is that share of a dot's radius, and keeps the first dot in each.
    void merge_dots(double share) {
        for (std::size_t k = 0; k < shapes_.size(); ++k) {
            const double side = std::max(layout_.frames[k].area.width(), layout_.frames[k].area.height());
            for (Shape& shape : shapes_[k]) {
                if (shape.kind != Shape::Kind::dots) continue;
                const double square = share * dot_radius(shape.stroke) * layout_.sheet.line_width / side;
                std::set<std::pair<long, long>> taken;
                for (const Point& place : std::exchange(shape.points, {})) {
                    if (taken.emplace(std::lround(place.x / square), std::lround(place.y / square)).second)
                        shape.points.push_back(place);
                }
            }
        }
    }

    [[nodiscard]] Point in_pt(const Point& point) const {
        return {point.x * pt_, (layout_.sheet.height - point.y) * pt_};
    }

    /// Returns TikZ source for a shape in page coordinates, which is drawn without pgfplots.
    [[nodiscard]] std::string drawn(const Shape& shape) const {
        if (!too_many_points_ || shape.kind != Shape::Kind::dots || shape.stroke.symbol != Symbol::none) {
            return fmt::format("\\draw[{}] plot coordinates {{{}}};\n", style(shape),
                               path(shape, [&](const Point& point) { return at(point); }));
        }
        const Stroke as_wide_as_a_dot{shape.stroke.colour, 0, 2 * dot_radius(shape.stroke), shape.stroke.opacity};
        std::string text = "\\begin{scope}[line cap=round, " + line_style(as_wide_as_a_dot) + "]";
        for (std::size_t k = 0; k < shape.points.size(); ++k) {
            const Point place = in_pt(shape.points[k]);
            text += fmt::format("{}\\labdot{:.2f},{:.2f};", k % 5 == 0 ? "%\n" : "", place.x, place.y);
        }
        return text + "%\n\\end{scope}\n";
    }

    [[nodiscard]] std::string colour(const std::string& name) const {
        return tex_colour(colour_on(name, page_.dark()));
    }

    [[nodiscard]] std::string at(const Point& point) const {
        return fmt::format("({:.2f}pt,{:.2f}pt)", in_pt(point).x, in_pt(point).y);
    }

    [[nodiscard]] std::string font(const Type& type) const {
        return fmt::format(R"(font=\fontsize{{{:.1f}}}{{{:.1f}}}\selectfont{})", type.size * pt_,
                           line_pitch * type.size * pt_, type.bold ? "\\bfseries\\boldmath" : "");
    }

    [[nodiscard]] std::string fill(const Box& box, const Rgb& with) const {
        if (too_many_points_) return tex_tile(in_pt(box.at({0, 0})), in_pt(box.at({1, 1})), with);
        return fmt::format("\\filldraw[color={}, line width=0.1pt] {} rectangle {};\n", tex_colour(with),
                           at(box.at({0, 0})), at(box.at({1, 1})));
    }

    [[nodiscard]] std::string line_style(const Stroke& stroke) const {
        const double width = layout_.sheet.line_width * pt_ * stroke.width;
        std::string dashes;
        for (std::size_t k = 0; k < dash_pattern(stroke.dash).size(); ++k)
            dashes += fmt::format("{} {:.2f}pt ", k % 2 == 0 ? "on" : "off", dash_pattern(stroke.dash)[k] * width);
        return fmt::format("color={}, opacity={}, line width={:.2f}pt{}", colour(stroke.colour), stroke.opacity, width,
                           dashes.empty() ? "" : ", dash pattern=" + dashes);
    }

    [[nodiscard]] std::string style(const Shape& shape) const {
        const Stroke& stroke = shape.stroke;
        const auto marks = [&](const std::string& mark, double size, double line) {
            return fmt::format("{}, only marks, mark={}, mark size={:.2f}pt{}",
                               line_style({stroke.colour, 0, line, stroke.opacity}), mark,
                               size * layout_.sheet.line_width * pt_, line > 0 ? "" : ", draw opacity=0");
        };
        constexpr std::array symbols = {"*", "o", "square", "diamond", "+"};
        switch (shape.kind) {
            case Shape::Kind::area:
                return fmt::format("draw=none, fill={}, opacity={}", colour(stroke.colour), stroke.opacity);
            case Shape::Kind::dots:
                return marks(symbols.at(static_cast<std::size_t>(stroke.symbol)), dot_radius(stroke),
                             stroke.symbol == Symbol::none ? 0 : symbol_line);
            case Shape::Kind::crosses: return marks("x", 2.5, 0.8);
            case Shape::Kind::above: return marks("triangle*", 2, 0);
            case Shape::Kind::below: return marks("triangle*, mark options={rotate=180}", 2, 0);
            case Shape::Kind::ticks: return marks("|", 1.8, 0.5);
            case Shape::Kind::line: break;
        }
        return line_style(stroke);
    }

    template <typename Write>
    static std::string path(const Shape& shape, const Write& write) {
        const std::vector<Point> points = shape.outline();
        std::string text;
        for (std::size_t k = 0; k < points.size(); ++k)
            text += (k == 0 ? "" : k % 4 == 0 ? "\n  " : " ") + write(points[k]);
        return text;
    }

    [[nodiscard]] std::string nodes(const Words& words) const {
        std::string text;
        for (std::size_t k = 0; k < words.block.lines.size(); ++k) {
            text += fmt::format(
                "\\node[anchor=base{}, inner sep=0pt{}, text={}, {}] at {} {{\\within{{{:.1f}pt}}{{{}}}}};\n",
                words.flush_left ? " west" : "", words.upright ? ", rotate=90" : "", colour(words.colour),
                font(words.block.type), at(words.anchor(k)), (words.block.width + 0.6 * words.block.type.size) * pt_,
                tex_text(words.block.lines[k].source));
        }
        return text;
    }

    [[nodiscard]] std::string label(char name, const Words& words, const Box& area) const {
        std::vector<std::string> lines;
        for (const TypesetLine& line : words.block.lines) lines.push_back("{" + tex_text(line.source) + "}");
        if (lines.empty()) return {};
        const Point place = area.place_of(words.centre);
        return fmt::format(
            ",\n  {0}label={{{1}}},\n  {0}label style={{at={{(axis description cs:{2:.4f},{3:.4f})}}, anchor=center, "
            "align=center, {4}}}",
            name, joined(lines, "\\\\"), place.x, place.y, font(words.block.type));
    }

    [[nodiscard]] std::string map_source(const Panel& panel, const HeatMap& heat, const Frame& frame) const {
        std::string text;
        Shape failed{Shape::Kind::crosses, {muted}};
        for (const Frame::PlacedTile& tile : frame.placed_tiles(panel, heat, page_.dark())) {
            text += fill(tile.box, tile.colour);
            if (tile.failed) failed.points.push_back(tile.box.at({0.5, 0.5}));
        }
        if (!failed.points.empty()) text += drawn(failed);
        const int side = shading_side_;
        for (int k = 0;
             const Rgb& pixel : heat.shading ? shading_pixels(panel, side, page_.dark()) : std::vector<Rgb>{}) {
            const auto [row, column] = std::div(k++, side);
            const Point top_left = frame.area.at({1.0 * column / side, 1 - 1.0 * row / side});
            text += fill({top_left.x, top_left.y, top_left.x + frame.area.width() / side,
                          top_left.y + frame.area.height() / side},
                         pixel);
        }
        for (const auto& [box, with] : frame.bar_slices(heat, page_.dark())) text += fill(box, with);
        return text;
    }

    [[nodiscard]] std::string panel_source(const Panel& panel, const std::vector<Shape>& shapes,
                                           const Frame& frame) const {
        const Box& area = frame.area;
        const TexAxis x(panel.x, area.width() * pt_);
        const TexAxis y(panel.y, area.height() * pt_);
        const auto coordinate = [&](const Point& place) { return "(" + x.at(place.x) + "," + y.at(place.y) + ")"; };
        std::string text =
            (panel.heat ? scoped(map_source(panel, *panel.heat, frame)) : "") +
            fmt::format("\\begin{{axis}}[at={{{}}}, width={:.2f}pt, height={:.2f}pt, grid={},\n  {},\n  {}{}{}]\n",
                        at(area.at({0, 0})), area.width() * pt_, area.height() * pt_, panel.heat ? "none" : "both",
                        x.options('x', frame.x, !panel.shares_x), y.options('y', frame.y, !panel.shares_y),
                        label('x', frame.x_label, area), label('y', frame.y_label, area));
        std::string after_axis;
        for (Shape shape : shapes) {
            if (too_many_points_) {
                for (auto* points : {&shape.points, &shape.upper}) {
                    for (Point& point : *points) point = area.at(point);
                }
                after_axis += drawn(shape);
            } else {
                text += fmt::format("\\addplot[{}] coordinates {{\n  {}}};\n", style(shape), path(shape, coordinate));
            }
        }
        // Without a plot, pgfplots ignores the ranges.
        if (shapes.empty() || too_many_points_)
            text +=
                fmt::format("\\addplot[draw=none] coordinates {{{} {}}};\n", coordinate({0, 0}), coordinate({1, 1}));
        return text + "\\end{axis}\n" + after_axis;
    }

    const Figure& figure_;
    const Page& page_;
    Layout layout_;
    /// A shading is drawn as this many squares a side. All shadings together get half of TeX's memory.
    int shading_side_ = static_cast<int>(std::min(
        128.0, std::sqrt(0.5 * most_tex_points /
                         static_cast<double>(std::ranges::count_if(
                             figure_.panels, [](const Panel& panel) { return panel.heat && panel.heat->shading; })))));
    /// TeX points for each unit of the layout.
    double pt_ = page_.width_mm / 25.4 * 72.27 / layout_.sheet.width;
    std::vector<std::vector<Shape>> shapes_;  ///< By panel.
    /// The figure has too many points for pgfplots, which then draws only the axes.
    bool too_many_points_ = false;
};

}  // namespace

std::string pgfplots_source(const Figure& figure, const Page& page, const Measure& measure) {
    return TexWriter(figure, page, measure).source();
}

}  // namespace descent
