// Exports a figure as a matplotlib script and a CSV file of its data.
#include <fmt/format.h>

#include <algorithm>

#include "core/base/text/csv.hpp"
#include "core/base/text/json.hpp"
#include "core/base/text/maths.hpp"
#include "core/plot/figure/shading.hpp"
#include "core/plot/scripts/matplotlib_program.hpp"
#include "core/plot/scripts/scripts.hpp"

namespace descent {
namespace {

/// Returns the text for matplotlib, and whether to parse $…$ in it, which is off unless the text has a formula. Every
/// text reaches Python as a JSON string, which is also a valid Python string. The flag is 0 or 1, since Python does not
/// know JSON's true and false.
Json text_json(const std::vector<std::string>& lines) {
    bool has_maths = false;
    std::string plain;
    std::string escaped;
    for (const std::string& line : lines) {
        for (std::string* text : {&plain, &escaped}) *text += &line == lines.data() ? "" : "\n";
        for (const auto& [text, maths] : segments_of(line)) {
            has_maths = has_maths || maths;
            plain += text;
            if (maths) escaped += "$" + as_tex(*maths) + "$";
            for (const char letter : maths ? "" : text)
                escaped += letter == '$' ? "\\$" : letter == '\\' ? "$\\backslash$" : std::string(1, letter);
        }
    }
    return {{"text", has_maths ? escaped : plain}, {"maths", has_maths ? 1 : 0}};
}

std::string csv_row(std::size_t panel, int mark, const std::string& label, const std::array<double, 5>& numbers) {
    std::string text = fmt::format("{},{},{}", panel, mark, csv_text(as_typed(label)));
    for (const double number : numbers) text += std::isnan(number) ? "," : "," + number_text(number);
    return text + "\n";
}

std::string marks_csv(const Figure& figure) {
    std::string csv(matplotlib_csv_header);
    for (std::size_t index = 0; index < figure.panels.size(); ++index) {
        const Panel& panel = figure.panels[index];
        const HeatMap heat = panel.heat.value_or(HeatMap{});
        for (const HeatMap::Tile& tile : heat.shading ? heat.shading->tiles() : heat.tiles)
            csv += csv_row(index, -1, panel.title, {tile.low.x, tile.low.y, tile.high.x, tile.high.y, tile.value});
        for (int number = 0; number < std::ssize(panel.marks); ++number) {
            const Mark& mark = panel.marks[number];
            for (std::size_t k = 0; k < mark.points.size(); ++k)
                csv +=
                    csv_row(index, number, mark.label,
                            {mark.points[k].x, mark.points[k].y, NAN, mark.upper.empty() ? NAN : mark.upper[k], NAN});
        }
    }
    return csv;
}

double to_five_places(double value) {
    return std::round(value * 1e5) / 1e5;
}

/// Describes the figure as the dictionary FIGURE, which the script in matplotlib_program.hpp draws.
struct PythonFigure {
    const Figure& figure;
    const Page& page;
    Layout layout;
    double pt = page.width_mm / 25.4 * 72 / layout.sheet.width;

    [[nodiscard]] Json json(const std::string& csv_name) const {
        Json out = {
            {"csv", csv_name},
            {"size_mm", {page.width_mm, to_five_places(page.width_mm * layout.sheet.height / layout.sheet.width)}},
            {"paper", page.transparent() ? "none" : colour(paper)},
            {"line_pt", in_pt(layout.sheet.line_width)},
            {"style", style()},
            {"grid",
             {{"major", pen(grid_stroke(true, page.transparent()))},
              {"minor", pen(grid_stroke(false, page.transparent()))}}},
            {"panels", Json::array()},
            {"shapes", Json::array()},
            {"words", Json::array()}};
        for (std::size_t k = 0; k < figure.panels.size(); ++k)
            out["panels"].push_back(panel_json(figure.panels[k], layout.frames[k]));
        for (const Shape& shape : layout.shapes) out["shapes"].push_back(shape_json(shape));
        for (const Words& words : layout.words) {
            for (std::size_t k = 0; k < words.block.lines.size(); ++k) out["words"].push_back(line_json(words, k));
        }
        return out;
    }

    [[nodiscard]] double in_pt(double length) const { return to_five_places(length * pt); }
    [[nodiscard]] std::string colour(const std::string& name) const { return hex_colour(colour_on(name, page.dark())); }

    [[nodiscard]] Json at(const Point& point) const {
        return {to_five_places(point.x / layout.sheet.width), to_five_places(1 - point.y / layout.sheet.height)};
    }

    [[nodiscard]] Json box_json(const Box& box) const {
        Json out = at(box.at({0, 0}));
        out.insert(out.end(), {to_five_places(box.width() / layout.sheet.width),
                               to_five_places(box.height() / layout.sheet.height)});
        return out;
    }

    [[nodiscard]] Json style() const {
        const double em = layout.sheet.em;
        Json out = {{"font.family", page.serif() ? Json::array({"DejaVu Serif", "DejaVu Sans"}) : Json("DejaVu Sans")},
                    {"mathtext.fontset", page.serif() ? "dejavuserif" : "dejavusans"},
                    {"font.size", in_pt(0.92 * em)},
                    {"axes.edgecolor", colour(muted)},
                    {"axes.labelcolor", colour(ink)},
                    {"axes.linewidth", in_pt(layout.sheet.line_width / 2)}};
        for (const std::string axis : {"x", "y"}) {
            out.update({{axis + "tick.color", colour(muted)},
                        {axis + "tick.labelcolor", colour(ink)},
                        {axis + "tick.major.size", in_pt(0.3 * em)},
                        {axis + "tick.major.pad", in_pt((axis == "x" ? 0.35 : 0.2) * em)}});
        }
        return out;
    }

    [[nodiscard]] Json pen(const Stroke& stroke) const {
        constexpr std::array symbols = {"", "o", "s", "D", "+"};
        return {{"colour", colour(stroke.colour)},
                {"opacity", stroke.opacity},
                {"width", stroke.width},
                {"dashes", dash_pattern(stroke.dash)},
                {"symbol", symbols.at(static_cast<std::size_t>(stroke.symbol))},
                {"radius", to_five_places(dot_radius(stroke))}};
    }

    [[nodiscard]] Json shape_json(const Shape& shape) const {
        using enum Shape::Kind;
        Json out = {{"kind", shape.kind == line   ? "line"
                             : shape.kind == area ? "area"
                                                  : "dots"},
                    {"marker", shape.kind == crosses ? "x"
                               : shape.kind == ticks ? "|"
                                                     : ""}};
        out.update(pen(shape.stroke));
        for (const Point& point : shape.outline()) out["points"].push_back(at(point));
        return out;
    }

    [[nodiscard]] Json line_json(const Words& words, std::size_t line) const {
        Json out = text_json({words.block.lines[line].source});
        out.update({{"at", at(words.anchor(line))},
                    {"size", in_pt(words.block.type.size)},
                    {"weight", words.block.type.bold ? "bold" : "normal"},
                    {"colour", colour(words.colour)},
                    {"align", words.flush_left ? "left" : "center"},
                    {"turn", words.upright ? 90 : 0}});
        return out;
    }

    static Json scale_json(const Axis& axis) {
        return {{"scale", axis.log ? "log" : "linear"},
                {"range", {axis.low, axis.high}},
                {"zero", axis.zero ? axis.zero->at : 0}};
    }

    [[nodiscard]] Json axis_json(const Axis& axis, const Ticks& ticks, bool numbered, const Words& label) const {
        std::vector<std::string> lines;
        for (const TypesetLine& line : label.block.lines) lines.push_back(line.source);
        Json out = scale_json(axis);
        out.update({{"label", text_json(lines)}, {"ticks", Json::array()}, {"minor", Json::array()}});
        out["label"].update({{"at", at(label.centre)}, {"size", in_pt(label.block.type.size)}});
        for (const Tick& tick : ticks.major) {
            const Json text = text_json({numbered ? tick.marked() : ""});
            out["ticks"].push_back({axis.value_at(tick.place), text["text"], text["maths"]});
        }
        for (const double place : ticks.minor) out["minor"].push_back(axis.value_at(place));
        return out;
    }

    [[nodiscard]] Json heat_json(const Panel& panel, const HeatMap& heat, const Frame& frame) const {
        Json out = scale_json(heat.scale);
        out["aspect"] = heat.picture_aspect;
        for (const Rgb& shade : heat.shading ? heat.palette(page.dark()) : std::vector<Rgb>{})
            out["shades"].push_back(hex_colour(shade));
        if (frame.colour_bar) out["bar"] = box_json(*frame.colour_bar);
        for (const bool above : {true, false}) {
            Json& centres = out[above ? "above" : "below"] = Json::array();
            for (const Point& centre : panel.tiles_beyond(above)) centres.push_back({centre.x, centre.y});
        }
        return out;
    }

    [[nodiscard]] Json panel_json(const Panel& panel, const Frame& frame) const {
        constexpr std::array kinds = {"line", "band", "dots", "bars", "horizontal", "vertical", "failures", "rug"};
        Json out = {{"box", box_json(frame.area)},
                    {"x", axis_json(panel.x, frame.x, !panel.shares_x, frame.x_label)},
                    {"y", axis_json(panel.y, frame.y, !panel.shares_y, frame.y_label)},
                    {"regions", Json::array()},
                    {"marks", Json::array()}};
        if (panel.heat) out["heat"] = heat_json(panel, *panel.heat, frame);
        Panel regions = panel;
        regions.marks.clear();
        for (const Shape& shape : shapes_of(regions)) {
            if (shape.kind != Shape::Kind::area) continue;
            const Point from = shape.points.front();
            const Point to = shape.upper.back();
            out["regions"].push_back(pen(shape.stroke));
            out["regions"].back()["box"] = {from.x, from.y, to.x - from.x, to.y - from.y};
        }
        for (const Mark& mark : panel.marks) {
            Json json = {{"kind", kinds.at(static_cast<std::size_t>(mark.kind))},
                         {"label", as_typed(mark.label)},
                         {"curve", mark.curve},
                         {"bar_width", mark.bar_width}};
            json.update(pen(mark.stroke));
            out["marks"].push_back(std::move(json));
        }
        return out;
    }
};

/// Formats JSON as indented Python source. An object or array that contains no objects stays on one line.
std::string python_literal(const Json& json, const std::string& indent = "") {
    const auto flat = [](const Json& part) { return part.dump(-1, ' ', false, Json::error_handler_t::replace); };
    const auto nests = [](const Json& part) {
        return part.is_object() || (part.is_array() && !part.empty() && part[0].is_object());
    };
    if (!json.is_structured() || std::none_of(json.begin(), json.end(), nests)) return flat(json);
    std::string text = json.is_object() ? "{\n" : "[\n";
    for (const auto& item : json.items())
        text += fmt::format("{}    {}{},\n", indent, json.is_object() ? flat(item.key()) + ": " : "",
                            python_literal(item.value(), indent + "    "));
    return text + indent + (json.is_object() ? "}" : "]");
}

}  // namespace

MatplotlibFiles matplotlib_files(const Figure& figure, const Page& page, const Measure& measure,
                                 const std::string& csv_name) {
    const PythonFigure described{figure, page, lay_out_whole(figure, page, measure)};
    const std::size_t after_imports = matplotlib_program.find("HERE =");
    return {fmt::format("\"\"\"Redraws a Descent Lab figure from the CSV beside this file. Needs matplotlib 3.6 or "
                        "later.\"\"\"{}FIGURE = {}\n\n{}",
                        matplotlib_program.substr(0, after_imports), python_literal(described.json(csv_name)),
                        matplotlib_program.substr(after_imports)),
            marks_csv(figure)};
}

}  // namespace descent
