#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/figure/axes.hpp"
#include "core/figure/drawing.hpp"
#include "core/figure/scripts.hpp"
#include "core/text/spelling.hpp"
#include "core/text/unicode.hpp"

namespace descent {
namespace {

const std::map<char32_t, std::string>& tex_symbols() {
    static const std::map<char32_t, std::string> symbols = [] {
        std::map<char32_t, std::string> out = {{U'\\', "\\textbackslash{}"},
                                               {U'^', "\\textasciicircum{}"},
                                               {U'~', "\\textasciitilde{}"},
                                               {U'<', "\\textless{}"},
                                               {U'>', "\\textgreater{}"},
                                               {U'|', "\\textbar{}"},
                                               {U'"', "\\textquotedbl{}"},
                                               {U'`', "\\textasciigrave{}"},
                                               {U'-', "-{}"},
                                               {U'…', "\\dots{}"},
                                               {U'–', "--"},
                                               {U'—', "---"},
                                               {U'‘', "`"},
                                               {U'’', "'"},
                                               {U'“', "``"},
                                               {U'”', "''"},
                                               {U'\u0304', "\\llap{\\={}}"}};
        for (const char special : std::string_view("#$%&_{}")) out[special] = {'\\', special};
        const std::map<char32_t, std::string> maths = {
            {U'−', "-"},        {U'×', "\\times"}, {U'÷', "\\div"},   {U'·', "\\cdot"},  {U'±', "\\pm"},
            {U'→', "\\to"},     {U'∞', "\\infty"}, {U'≤', "\\le"},    {U'≥', "\\ge"},    {U'≈', "\\approx"},
            {U'√', "\\surd"},   {U'‖', "\\|"},     {U'ℓ', "\\ell"},   {U'′', "'"},       {U'⟨', "\\langle"},
            {U'⟩', "\\rangle"}, {U'ᵀ', "^T"},      {U'ᵏ', "^k"},      {U'Δ', "\\Delta"}, {U'Σ', "\\Sigma"},
            {U'Φ', "\\Phi"},    {U'Γ', "\\Gamma"}, {U'Θ', "\\Theta"}, {U'Ω', "\\Omega"}, {U'⁻', "^-"},
            {U'ο', "o"}};
        for (const auto& [code, text] : maths) out[code] = "${" + text + "}$";
        char32_t greek = U'α';
        for (const char* name :
             {"alpha", "beta",   "gamma",   "delta",  "varepsilon", "zeta", "eta",  "theta", "iota",
              "kappa", "lambda", "mu",      "nu",     "xi",         "",     "pi",   "rho",   "varsigma",
              "sigma", "tau",    "upsilon", "varphi", "chi",        "psi",  "omega"}) {
            out.try_emplace(greek++, fmt::format("$\\{}$", name));
        }
        for (int digit = 0; digit < 10; ++digit) {
            out[U"⁰¹²³⁴⁵⁶⁷⁸⁹"[digit]] = fmt::format("$^{}$", digit);
            out[U'₀' + digit] = fmt::format("$_{}$", digit);
        }
        return out;
    }();
    return symbols;
}

std::string rgb(int red, int green, int blue) {
    return fmt::format("{{rgb,255:red,{};green,{};blue,{}}}", red, green, blue);
}

std::string colour_of(const Stroke& stroke) {
    if (!stroke.colour.starts_with('#')) return stroke.colour == ink ? "black" : "black!55";
    const auto part = [&](int k) { return std::stoi(stroke.colour.substr(1 + 2 * k, 2), nullptr, 16); };
    return rgb(part(0), part(1), part(2));
}

std::string style_of(Shape::Kind kind, const Stroke& stroke) {
    const std::string base = fmt::format("color={}, opacity={}", colour_of(stroke), stroke.opacity);
    switch (kind) {
        case Shape::Kind::area: return fmt::format("{}, draw=none, fill={}", base, colour_of(stroke));
        case Shape::Kind::dots: return fmt::format("{}, only marks, mark=*, mark size={:.2f}pt", base, stroke.width);
        case Shape::Kind::crosses: return base + ", only marks, mark=x, thick";
        case Shape::Kind::above: return base + ", only marks, mark=triangle*";
        case Shape::Kind::below: return base + ", only marks, mark=triangle*, mark options={rotate=180}";
        case Shape::Kind::ticks: return base + ", only marks, mark=|";
        case Shape::Kind::line: break;
    }
    std::string dashes;
    for (std::size_t k = 0; k < dash_pattern(stroke.dash).size(); ++k) {
        dashes +=
            fmt::format("{} {:.2f}pt ", k % 2 == 0 ? "on" : "off", dash_pattern(stroke.dash)[k] * 1.1 * stroke.width);
    }
    return fmt::format("{}, line width={:.2f}pt{}", base, 1.1 * stroke.width,
                       dashes.empty() ? "" : ", dash pattern=" + dashes);
}

std::string tick_labels(const std::vector<Tick>& ticks) {
    std::vector<std::string> labels;
    for (const Tick& tick : ticks)
        labels.push_back("{" + tex_text(tick.text) +
                         (tick.exponent.empty() ? "" : "\\textsuperscript{" + tex_text(tick.exponent) + "}") + "}");
    return joined(labels, ",");
}

/// An axis as pgfplots gets it. TeX's lengths end at 16384 pt, and the origin of a narrow axis lies further away than
/// that. Such an axis runs from 0 to 1 instead, under our own ticks.
class TexAxis {
public:
    TexAxis(const Axis& axis, const Page& page) : axis_(axis) {
        const double low = axis.log ? std::log(axis.low) : axis.low;
        const double high = axis.log ? std::log(axis.high) : axis.high;
        const double furthest = std::max(std::abs(low), std::abs(high));
        const double side_pt = 2.85 * std::max(page.width_mm, page.height_mm);
        in_own_units_ = furthest / (high - low) * side_pt < 8000 && furthest > 1e-30 && furthest < 1e30;
    }

    [[nodiscard]] std::string at(double place) const {
        return fmt::format("{:.8g}", in_own_units_ ? axis_.value_at(place) : place);
    }

    /// Over a decade or two pgfplots would label a log axis with fractional powers, and it knows no zero on one.
    [[nodiscard]] std::string options(char name) const {
        const std::vector<Tick> ticks = ticks_of(axis_, 6).major;
        const bool own_ticks = !in_own_units_ || !axis_.names.empty() ||
                               (axis_.log && std::ranges::any_of(ticks, &std::string::empty, &Tick::exponent));
        std::vector<std::string> places;
        for (const Tick& tick : ticks) places.push_back(at(tick.place));
        return (own_ticks ? fmt::format("{0}tick={{{1}}}, {0}ticklabels={{{2}}}, ", name, joined(places, ","),
                                        tick_labels(ticks))
                          : "") +
               fmt::format("{0}mode={1}, {0}min={2}, {0}max={3}, {0}label={{{4}}}", name,
                           axis_.log && in_own_units_ ? "log" : "normal", at(0), at(1), tex_text(axis_.label));
    }

private:
    const Axis& axis_;
    bool in_own_units_;
};

std::string heat_options(const Panel& panel, const HeatMap& heat) {
    if (heat.picture_aspect > 0) {
        return fmt::format(", grid=none, ytick=\\empty, unit rescale keep size=false, unit vector ratio*=1 {:.5g}",
                           heat.picture_aspect * (panel.x.high - panel.x.low) / (panel.y.high - panel.y.low));
    }
    const Axis& scale = heat.scale;
    const std::vector<Tick> ticks = ticks_of(scale, 6).major;
    std::vector<std::string> places;
    for (const Tick& tick : ticks) places.push_back(fmt::format("{:.5f}", tick.place));
    return fmt::format(
        ", axis on top, grid=none, colormap name=viridis, colorbar, point meta min=0, point meta max=1,\n  colorbar "
        "style={{width=3mm, ytick={{{}}}, yticklabels={{{}}}, ylabel={{{}}}}}",
        joined(places, ","), tick_labels(ticks), tex_text(scale.label));
}

std::string panel_source(const Panel& panel, const Page& page) {
    const TexAxis x(panel.x, page);
    const TexAxis y(panel.y, page);
    const auto coordinate = [&](const Point& place) { return "(" + x.at(place.x) + "," + y.at(place.y) + ")"; };
    std::string text = fmt::format("\\nextgroupplot[title={{{}}},\n  {},\n  {}{}]\n", tex_text(panel.title),
                                   x.options('x'), y.options('y'),
                                   panel.heat     ? heat_options(panel, *panel.heat)
                                   : panel.square ? ", axis equal image"
                                                  : "");
    for (const HeatMap::Tile& tile : panel.heat ? panel.heat->tiles : std::vector<HeatMap::Tile>{}) {
        const auto corner = [&](const Point& at) {
            return fmt::format("(rel axis cs:{:.5f},{:.5f})", std::clamp(panel.x.place(at.x), 0.0, 1.0),
                               std::clamp(panel.y.place(at.y), 0.0, 1.0));
        };
        const auto [red, green, blue] = panel.heat->colour_of(tile.value);
        text += fmt::format("\\fill[color={}] {} rectangle {};\n",
                            std::isnan(tile.value) ? "black!20" : rgb(red, green, blue), corner(tile.low),
                            corner(tile.high));
        if (!tile.text.empty())
            text += fmt::format("\\node[font=\\tiny, text={}] at {} {{{}}};\n",
                                panel.heat->light(tile.value) ? "black" : "white", corner(tile.centre),
                                tex_text(tile.text));
    }
    const std::vector<Shape> shapes = shapes_of(panel);
    for (const Shape& shape : shapes) {
        text += fmt::format("\\addplot[{}] coordinates {{", style_of(shape.kind, shape.stroke));
        std::vector<Point> points = shape.points;
        points.insert(points.end(), shape.upper.rbegin(), shape.upper.rend());
        for (std::size_t k = 0; k < points.size(); ++k) text += (k % 4 == 0 ? "\n  " : " ") + coordinate(points[k]);
        text += "};\n";
    }
    // Without a plot, pgfplots ignores the ranges.
    if (shapes.empty())
        text += fmt::format("\\addplot[draw=none] coordinates {{{} {}}};\n", coordinate({0, 0}), coordinate({1, 1}));
    return text;
}

double length_mm(const std::string& text, const Page& page) {
    return 0.2 * page.font_pt * static_cast<double>(code_points(text).size());
}

/// The legend is set as a paragraph, which wraps to the figure's width as a pgfplots legend would not.
std::string legend_source(const Figure& figure, const Page& page, double width_mm, bool beside) {
    std::string text;
    for (const LegendEntry& entry : figure.legend()) {
        const std::string colour = fmt::format("color={}, opacity={}", colour_of(entry.stroke), entry.stroke.opacity);
        const std::string sample =
            entry.kind == Mark::Kind::dots ? fmt::format("\\fill[{}] (0,0) circle (1.5pt);", colour)
            : entry.kind == Mark::Kind::failures
                ? fmt::format("\\draw[{}, thick] (-2pt,-2pt) -- (2pt,2pt) (-2pt,2pt) -- (2pt,-2pt);", colour)
            : entry.kind == Mark::Kind::bars
                ? fmt::format("\\fill[{}] (0,-2pt) rectangle (3mm,2pt);", colour)
                : fmt::format("\\draw[{}] (0,0) -- (7mm,0);", style_of(Shape::Kind::line, entry.stroke));
        const double room = std::max(10.0, width_mm - 10);
        const bool wraps = length_mm(entry.label, page) > room;
        const std::string label =
            wraps ? fmt::format("\\parbox[t]{{{:.0f}mm}}{{\\raggedright {}\\strut}}", room, tex_text(entry.label))
                  : tex_text(entry.label);
        text +=
            fmt::format("  \\mbox{{\\tikz[baseline=-0.6ex]{{{}}}~{}}}{}\n", sample, label, beside ? "\\\\" : "\\quad");
    }
    if (beside && !text.empty()) text.replace(text.size() - 3, 2, "");
    return text;
}

}  // namespace

std::string tex_text(const std::string& text) {
    std::string out;
    for (const char32_t code : code_points(text)) {
        if (code == not_a_character) continue;
        if (const auto symbol = tex_symbols().find(code); symbol != tex_symbols().end()) {
            out += symbol->second;
        } else if (code <= U' ' || code == 0xA0) {
            out += ' ';
        } else if (code < 0x7F || (code >= 0xC0 && code <= 0x107)) {
            out += as_utf8(code);
        } else {
            out += fmt::format("[U+{:04X}]", static_cast<std::uint32_t>(code));
        }
    }
    return out;
}

std::string legend_place_in_script(const Figure& figure, const Page& page) {
    if (figure.legend_place == "none") return figure.legend_place;
    const double room = std::max(10.0, page.width_mm * (figure.legend_place == "right" ? 0.35 : 0.6) - 10);
    double lines = 0;
    for (const LegendEntry& entry : figure.legend()) lines += std::ceil(length_mm(entry.label, page) / room);
    return 0.5 * page.font_pt * lines > page.height_mm ? "below" : figure.legend_place;
}

std::string pgfplots_source(const Figure& figure, const Page& page) {
    const int columns = panel_columns(figure.panels.size(), page.width_mm, page.height_mm);
    const int rows = (static_cast<int>(figure.panels.size()) + columns - 1) / columns;
    const bool heat = std::ranges::any_of(figure.panels, [](const Panel& panel) { return panel.heat.has_value(); });
    const double gap = page.font_pt * (heat ? 4.2 : 1.9);
    const std::string place = legend_place_in_script(figure, page);
    const double room = page.width_mm * (place == "right" ? 0.65 : 1);
    std::string text = fmt::format(
        "% Made by Descent Lab. In the preamble:\n%   \\usepackage[T1]{{fontenc}} \\usepackage{{pgfplots}}\n"
        "%   \\usepgfplotslibrary{{groupplots}} \\pgfplotsset{{compat=1.16}}\n"
        "\\begin{{tikzpicture}}[font=\\fontsize{{{0}}}{{{1:.1f}}}\\selectfont]\n"
        "\\begin{{groupplot}}[group style={{group size={2} by {3}, horizontal sep={4:.1f}mm, vertical "
        "sep={5:.1f}mm}},\n"
        "  scale only axis, width={6:.1f}mm, height={7:.1f}mm, grid=major, grid style={{black!10}},\n"
        "  title style={{align=center, text width={6:.1f}mm}}, xlabel style={{align=center, text width={6:.1f}mm}},\n"
        "  ylabel style={{align=center, text width={7:.1f}mm}}]\n",
        page.font_pt, 1.2 * page.font_pt, columns, rows, gap, 2 * page.font_pt, std::max(10.0, room / columns - gap),
        std::max(10.0, (page.height_mm - 2 * page.font_pt) / rows - 1.6 * page.font_pt));
    for (const Panel& panel : figure.panels) text += panel_source(panel, page);
    text += "\\end{groupplot}\n";
    const auto paragraph = [&](const char* side, const char* anchor, const std::string& body) {
        if (body.empty()) return;
        text += fmt::format(
            "\\node[anchor={}, inner xsep=0pt, align=flush center, text width={:.0f}mm] at (current bounding box.{}) "
            "{{\n{}}};\n",
            anchor, page.width_mm - 4, side, body);
    };

    if (place == "below") {
        paragraph("south", "north", legend_source(figure, page, page.width_mm - 4, false));
    } else if (place != "none" && !figure.legend().empty()) {
        const std::string corner = fmt::format("{} {}", place.starts_with("top") ? "north" : "south",
                                               place.ends_with("left") ? "west" : "east");
        text += fmt::format(
            "\\node[align=left, {} {{\n{}}};\n",
            place == "right"
                ? "anchor=west] at (current bounding box.east)"
                : fmt::format(
                      "anchor={0}, outer sep=1.5mm, fill=white, fill opacity=0.85, text opacity=1] at (group c1r1.{0})",
                      corner),
            legend_source(figure, page, page.width_mm * (place == "right" ? 0.35 : 0.6), true));
    }
    paragraph("south", "north", tex_text(joined(figure.notes, " ")));
    paragraph("north", "south", figure.title.empty() ? "" : "\\textbf{" + tex_text(figure.title) + "}");
    return text + "\\end{tikzpicture}\n";
}

}  // namespace descent
