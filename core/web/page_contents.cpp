#include "core/web/page_contents.hpp"

#include <nlohmann/json.hpp>

#include "core/base/errors.hpp"
#include "core/base/text/packing.hpp"
#include "core/io/study_json.hpp"
#include "core/views/inspector/run_view.hpp"

namespace descent {
namespace {

constexpr std::size_t longest_link_text = 1 << 20;

Json step_state_to_json(const StepState& state) {
    Json guess = Json::array();
    for (const auto& [panel, points] : state.guess) {
        Json numbers = Json::array();
        for (const auto& [x, y] : points) numbers.push_back(std::isnan(x) ? Json::array() : Json::array({x, y}));
        guess.push_back({{"panel", panel}, {"points", numbers}});
    }
    return {{"study", study_to_json(state.study)}, {"curve", state.curve},         {"run", state.run.value_or(-1)},
            {"inspector", state.inspector},        {"concealed", state.concealed}, {"guess", guess}};
}

StepState step_state_from_json(const Json& json) {
    const Fields fields(json, "");
    StepState state{.study = study_from_json(json.at("study")),
                    .inspector = fields.text("inspector"),
                    .concealed = fields.flag("concealed", false)};
    state.curve = std::clamp(fields.whole("curve", 0), 0, std::max(0, static_cast<int>(state.study.curves.size()) - 1));
    if (const int run = fields.whole("run", -1); run >= 0) state.run = std::min(run, state.study.runs - 1);
    if (!state.inspector.empty()) inspector_view_named(state.inspector);
    for (const Json& sketch : fields.list("guess")) {
        const Fields own(sketch, "guess");
        std::vector<Point>& points = state.guess[std::max(0, own.whole("panel", 0))];
        for (const Json& point : own.list("points"))
            points.push_back(point.empty() ? Point{NAN, NAN}
                                           : Point{point.at(0).get<double>(), point.at(1).get<double>()});
    }
    return state;
}

/// The JSON merge patch that turns `from` into `to`.
Json patch_between(const Json& from, const Json& to) {
    if (!from.is_object() || !to.is_object()) return to;
    Json patch = Json::object();
    for (const auto& item : from.items()) {
        if (!to.contains(item.key())) patch[item.key()] = nullptr;
    }
    for (const auto& item : to.items()) {
        const Json old = from.value(item.key(), Json());
        if (old != item.value()) patch[item.key()] = patch_between(old, item.value());
    }
    return patch;
}

/// Base64 has three characters that mail programs and forums take out of a link.
std::string with_characters_swapped(std::string text, std::string_view from, std::string_view to) {
    std::erase(text, '=');
    for (std::size_t k = 0; k < from.size(); ++k) std::ranges::replace(text, from[k], to[k]);
    return text;
}

}  // namespace

Json font_to_json(const FontWidths& font) {
    Json widths = Json::array();
    for (const auto& [code, width] : font.characters)
        widths.push_back({static_cast<std::uint32_t>(code), width[0], width[1]});
    return {{"serif", font.serif}, {"widths", widths}};
}

FontWidths font_from_json(const Json& json) {
    FontWidths font{json.at("serif").get<bool>()};
    for (const Json& item : json.at("widths"))
        font.characters[item.at(0).get<std::uint32_t>()] = {item.at(1).get<int>(), item.at(2).get<int>()};
    return font;
}

Json contents_to_json(const PageContents& contents) {
    Json json = {{"name", contents.name},
                 {"closing", contents.has_closing},
                 {"data", contents.carries_data},
                 {"font", font_to_json(contents.font)}};
    for (const PageStep& step : contents.steps)
        json["steps"].push_back({{"start", step_state_to_json(step.start)},
                                 {"controls", step.controls ? Json(*step.controls) : Json()},
                                 {"plot", step.shows_plot},
                                 {"saved", step.saved}});
    return json;
}

PageContents contents_from_json(const Json& json) {
    PageContents contents{.name = json.at("name").get<std::string>(),
                          .has_closing = json.at("closing").get<bool>(),
                          .carries_data = json.at("data").get<bool>(),
                          .font = font_from_json(json.at("font"))};
    for (const Json& step : json.at("steps")) {
        const Json& controls = step.at("controls");
        contents.steps.push_back({step_state_from_json(step.at("start")),
                                  controls.is_null() ? LessonControls() : controls.get<std::vector<std::string>>(),
                                  step.at("plot").get<bool>(), step.at("saved").get<std::string>()});
    }
    return contents;
}

PageState PageState::at_start_of(const PageContents& contents) {
    PageState state;
    for (const PageStep& step : contents.steps) state.steps.push_back(step.start);
    return state;
}

std::string link_to(const PageState& state, const PageContents& contents) {
    Json json = Json::object();
    if (state.step > 0) json["step"] = state.step;
    for (std::size_t k = 0; k < state.steps.size(); ++k) {
        const Json patch =
            patch_between(step_state_to_json(contents.steps[k].start), step_state_to_json(state.steps[k]));
        if (!patch.empty()) json[std::to_string(k)] = patch;
    }
    if (json.empty()) return {};
    return with_characters_swapped(to_base64(deflated(json.dump(-1, ' ', false, Json::error_handler_t::replace))), "+/",
                                   "-_");
}

PageState state_of_link(const std::string& link, const PageContents& contents) {
    PageState state = PageState::at_start_of(contents);
    if (link.empty()) return state;
    const Json json = read_json(inflated(from_base64(with_characters_swapped(link, "-_", "+/")), longest_link_text));
    const Fields fields(json, "");
    state.step = fields.whole("step", 0);
    std::size_t used = json.count("step");
    try {
        for (std::size_t k = 0; k < state.steps.size(); ++k) {
            const Json* patch = fields.find(std::to_string(k));
            if (patch == nullptr) continue;
            Json step = step_state_to_json(state.steps[k]);
            step.merge_patch(*patch);
            state.steps[k] = step_state_from_json(step);
            ++used;
        }
    } catch (const Json::exception&) {
        throw InputError("it is damaged");
    }
    if (used < json.size() || state.step < 0 || state.step >= std::ssize(state.steps) + (contents.has_closing ? 1 : 0))
        throw InputError("it belongs to another page");
    return state;
}

}  // namespace descent
