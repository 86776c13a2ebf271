#include "core/io/view_json.hpp"

#include "core/io/study_json.hpp"

namespace descent {
namespace {

AxisView axis_from_json(const Json* json, const std::string& place) {
    if (json == nullptr) return {};
    const Fields fields(*json, place);
    fields.allow_only({"scale", "label", "from", "to"});
    return {fields.text("scale", "auto"), fields.text("label"), fields.number("from"), fields.number("to")};
}

PlotView plot_from_json(const Json& json) {
    if (json.is_string()) return {{json.get<std::string>()}};
    const Json whole = json.is_array() ? Json{{"show", json}} : json;
    const Fields fields(whole, "view, plots");
    fields.allow_only({"show", "y"});
    return {fields.texts("show"), axis_from_json(fields.find("y"), "view, plots, y")};
}

Json axis_to_json(const AxisView& axis) {
    Json json = {{"scale", axis.scale}};
    if (!axis.label.empty()) json["label"] = axis.label;
    if (axis.from) json["from"] = value_to_json(*axis.from);
    if (axis.to) json["to"] = value_to_json(*axis.to);
    return json;
}

void read_rows(const Fields& fields, View& view) {
    view.facet = fields.text("facet");
    for (const Json& row : fields.list("extra_rows")) {
        const Overrides given = overrides_from_json(row, "view, extra_rows");
        if (given.size() != 1) fields.fail("each of extra_rows gives one setting, as in {\"d\": 50}");
        view.extra_rows.emplace_back(*given.begin());
    }
    if (view.facet.empty() && !view.extra_rows.empty()) fields.fail("extra_rows needs a facet");
}

}  // namespace

View view_from_json(const Json& json) {
    const Fields fields(json, "view");
    fields.allow_only({"plots", "summary", "overlays", "dots", "x_measure", "x_power", "x", "slope", "recovered_above",
                       "show_title", "legend", "page", "facet", "extra_rows", "math", "lines", "marks", "pins",
                       "animation"});
    View view;
    for (const Json& plot : fields.list("plots")) view.plots.push_back(plot_from_json(plot));
    view.summary = fields.text("summary", view.summary);
    if (fields.find("overlays") != nullptr) {
        const std::vector<std::string> names = fields.texts("overlays");
        view.overlays = {names.begin(), names.end()};
    }
    view.dots = fields.text("dots", view.dots);
    view.x_measure = fields.text("x_measure", view.x_measure);
    view.x_power = fields.number("x_power").value_or(view.x_power);
    view.x = axis_from_json(fields.find("x"), "view, x");
    if (const std::vector<double> ends = fields.numbers("slope"); !ends.empty()) {
        if (ends.size() != 2) fields.fail("slope must be [from, to]");
        view.slope = {ends[0], ends[1]};
    }
    view.recovered_above = fields.number("recovered_above").value_or(view.recovered_above);
    view.show_title = fields.flag("show_title", view.show_title);
    view.legend = fields.text("legend", view.legend);
    if (const Json* given = fields.find("page")) {
        const Fields page(*given, "view, page");
        page.allow_only({"width_mm", "height_mm", "dpi", "font_pt", "theme", "font"});
        view.page = {page.number("width_mm").value_or(view.page.width_mm),
                     page.number("height_mm").value_or(view.page.height_mm),
                     page.number("dpi").value_or(view.page.dpi),
                     page.number("font_pt").value_or(view.page.font_pt),
                     page.text("theme", view.page.theme),
                     page.text("font", view.page.font)};
    }
    if (const Json* given = fields.find("animation")) {
        const Fields animation(*given, "view, animation");
        animation.allow_only({"replay", "curve", "run", "data_rows"});
        view.animation = {animation.text("replay"), animation.whole("curve", 0), animation.whole("run", 0),
                          animation.flag("data_rows", false)};
    }
    view.math = fields.flag("math", view.math);
    read_rows(fields, view);
    read_additions(fields, view);
    return view;
}

Json view_to_json(const View& view) {
    Json json = {{"plots", Json::array()},
                 {"summary", view.summary},
                 {"overlays", view.overlays},
                 {"dots", view.dots},
                 {"x_measure", view.x_measure},
                 {"x_power", value_to_json(view.x_power)},
                 {"x", axis_to_json(view.x)},
                 {"recovered_above", view.recovered_above},
                 {"show_title", view.show_title},
                 {"legend", view.legend},
                 {"page",
                  {{"width_mm", value_to_json(view.page.width_mm)},
                   {"height_mm", value_to_json(view.page.height_mm)},
                   {"dpi", value_to_json(view.page.dpi)},
                   {"font_pt", value_to_json(view.page.font_pt)}}}};
    for (const PlotView& plot : view.plots) json["plots"].push_back({{"show", plot.show}, {"y", axis_to_json(plot.y)}});
    if (view.slope) json["slope"] = value_to_json(std::vector{view.slope->first, view.slope->second});
    if (view.page.theme != Page{}.theme) json["page"]["theme"] = view.page.theme;
    if (view.page.font != Page{}.font) json["page"]["font"] = view.page.font;
    if (const Animation& moving = view.animation; moving != Animation{})
        json["animation"] = {{"replay", moving.replay}, {"curve", moving.curve}, {"run", moving.run}};
    if (view.animation.data_rows) json["animation"]["data_rows"] = true;
    if (view.math) json["math"] = true;
    if (!view.facet.empty()) json["facet"] = view.facet;
    for (const auto& [key, value] : view.extra_rows)
        json["extra_rows"].push_back(Json::object({{key, value_to_json(value)}}));
    write_additions(view, json);
    return json;
}

}  // namespace descent
