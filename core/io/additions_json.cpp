// Lines, marks, pins and shown fits as JSON.
#include <fmt/format.h>

#include "core/io/view_json.hpp"

namespace descent {
namespace {

PlotAnchor anchor_from(const Fields& fields) {
    return {fields.text("plot"), fields.text("over")};
}

void add_anchor(const PlotAnchor& anchor, Json& json) {
    if (!anchor.plot.empty()) json["plot"] = anchor.plot;
    if (!anchor.over.empty()) json["over"] = anchor.over;
}

Line line_from(const Fields& fields, std::vector<std::string> other_keys = {}) {
    other_keys.insert(other_keys.end(), {"formula", "x", "y", "label", "dots", "plot", "over"});
    fields.allow_only(other_keys);
    Line line{fields.text("formula"), fields.numbers("x"),        {},
              fields.text("label"),   fields.flag("dots", false), anchor_from(fields)};
    for (const Json& item : fields.list("y")) {
        if (!item.is_number() && !item.is_null())
            fields.fail(fmt::format("y[{}] must be a number, or null for a gap", line.y.size()));
        line.y.push_back(item.is_null() ? std::nullopt : std::optional(item.get<double>()));
    }
    return line;
}

Json line_to_json(const Line& line) {
    Json json = {{"label", line.label}};
    if (!line.formula.empty()) json["formula"] = line.formula;
    for (const double x : line.x) json["x"].push_back(value_to_json(x));
    for (const std::optional<double>& y : line.y) json["y"].push_back(y ? value_to_json(*y) : Json());
    if (line.dots) json["dots"] = true;
    add_anchor(line.anchor, json);
    return json;
}

UserMark mark_from(const Fields& fields) {
    fields.allow_only({"kind", "text", "at", "to", "plot", "over", "row", "panel"});
    const auto point = [&](const std::string& key) {
        const std::vector<double> numbers = fields.numbers(key);
        if (numbers.size() != 2) fields.fail(key + " must be [x, y]");
        return std::array{numbers[0], numbers[1]};
    };
    UserMark mark{fields.text("kind", "text"), fields.text("text"),     point("at"), {}, anchor_from(fields),
                  fields.text("row"),          fields.whole("panel", 0)};
    require_choice(mark_kinds, mark.kind, "a mark's kind");
    if (!mark.is_text()) mark.to = point("to");
    return mark;
}

Json mark_to_json(const UserMark& mark) {
    Json json = {{"kind", mark.kind}, {"text", mark.text}, {"at", mark.at}};
    if (!mark.is_text()) json["to"] = mark.to;
    add_anchor(mark.anchor, json);
    if (!mark.row.empty()) json["row"] = mark.row;
    if (mark.panel > 0) json["panel"] = mark.panel;
    return json;
}

PinnedCurve pinned_from(const Fields& fields) {
    PinnedCurve out{fields.whole("curve", 0), line_from(fields, {"curve", "colour", "dash", "made_with"}),
                    fields.text("colour"), fields.whole("dash", 0)};
    if (const Json* given = fields.find("made_with")) {
        for (const auto& item : given->items()) out.made_with[item.key()] = value_from_json(item.value(), item.key());
    }
    return out;
}

Json pinned_to_json(const PinnedCurve& pinned) {
    Json json = {{"curve", pinned.curve}, {"colour", pinned.colour}, {"dash", pinned.dash}};
    for (const auto& [key, value] : pinned.made_with) json["made_with"][key] = value_to_json(value);
    json.update(line_to_json(pinned.line));
    return json;
}

}  // namespace

void read_additions(const Fields& fields, View& view) {
    for (const Json& line : fields.list("lines"))
        view.lines.push_back(line_from(Fields(line, fmt::format("view, lines[{}]", view.lines.size()))));
    for (const Json& mark : fields.list("marks"))
        view.marks.push_back(mark_from(Fields(mark, fmt::format("view, marks[{}]", view.marks.size()))));
    for (const Json& pin : fields.list("pins")) {
        const std::string place = fmt::format("view, pins[{}]", view.pins.size());
        if (!pin.is_array()) fields.fail("each of pins is a list of curves");
        view.pins.emplace_back();
        for (const Json& curve : pin) view.pins.back().push_back(pinned_from(Fields(curve, place)));
    }
}

void write_additions(const View& view, Json& json) {
    for (const Line& line : view.lines) json["lines"].push_back(line_to_json(line));
    for (const UserMark& mark : view.marks) json["marks"].push_back(mark_to_json(mark));
    for (const Pin& pin : view.pins) {
        Json curves = Json::array();
        for (const PinnedCurve& pinned : pin) curves.push_back(pinned_to_json(pinned));
        json["pins"].push_back(std::move(curves));
    }
}

std::vector<ShownFit> fits_from_json(const Json& list, const std::string& place) {
    std::vector<ShownFit> out;
    for (const Json& json : list) {
        const Fields fields(json, place);
        ShownFit& fit = out.emplace_back(ShownFit{.run = fields.whole("run", 0), .view = fields.text("view")});
        if (fields.find("at_step") != nullptr) fit.at_step = fields.whole("at_step", 0);
        for (const auto& item : json.items()) {
            if (item.key() == "run" || item.key() == "view" || item.key() == "at_step") continue;
            if (const auto value = fields.number(item.key())) fit.at[item.key()] = *value;
        }
    }
    return out;
}

Json fits_to_json(const std::vector<ShownFit>& fits) {
    Json list = Json::array();
    for (const ShownFit& fit : fits) {
        Json json = Json::object();
        for (const auto& [key, value] : fit.at) json[key] = value_to_json(value);
        json["run"] = fit.run;
        if (!fit.view.empty()) json["view"] = fit.view;
        if (fit.at_step) json["at_step"] = *fit.at_step;
        list.push_back(std::move(json));
    }
    return list;
}

}  // namespace descent
