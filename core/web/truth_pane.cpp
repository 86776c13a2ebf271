#include "core/web/truth_pane.hpp"

#include <fmt/format.h>

#include "core/io/study_json.hpp"
#include "core/views/controls/study_edits.hpp"

namespace descent {
namespace {

constexpr double pad_height = 110;

std::string svg_line(const std::vector<Point>& points, const char* look) {
    std::string numbers;
    for (const auto& [x, y] : points) numbers += fmt::format("{:.1f} {:.1f} ", x, y);
    return fmt::format(R"(<polyline class="{}" points="{}"/>)", look, numbers);
}

std::string svg_box(const Box& box, const char* look) {
    return fmt::format(R"(<rect class="{}" x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}"/>)", look, box.left,
                       box.top, box.width(), box.height());
}

}  // namespace

void TruthPane::receive(const std::string& type, const Json& message) {
    if (type == "truth") follow(message);
    if (type == "pointer") point(message);
    if (type == "key") press_key(message.at("key").get<std::string>());
    if (message.value("action", "") == "hover") return;
    draw();
    // A verdict can take a while, which would hold up a drag.
    if (values_ && !pad_.dragging() && std::exchange(verdict_is_due_, false))
        mail_.send("session", {{"type", "verdict"}, {"text", remarks_on_truth(*values_)}});
}

void TruthPane::follow(const Json& message) {
    width_ = message.at("width").get<double>();
    pad_.resize({width_, pad_height, 18});
    const Resolved values = resolved_at_cursor(study_from_json(message.at("study")), message.at("curve").get<int>());
    if (std::exchange(values_, values) == values) return;
    verdict_is_due_ = true;
    try {
        unlearnable_ = zero_modes_of(values.learner(), values.stated_problem());
        pad_.show(TruthSketch::of(values.stated_truth()));
    } catch (const std::runtime_error&) {
        return;  // The last shape stays, and the page says what is wrong.
    }
}

void TruthPane::point(const Json& event) {
    const Point pixel{event.at("x").get<double>(), event.at("y").get<double>()};
    if (event.at("action") == "down") pad_.press(pixel);
    if (event.at("action") == "move" && pad_.dragging()) send_values(pad_.move_to(pixel));
    if (event.at("action") == "up") pad_.release();
}

void TruthPane::press_key(const std::string& key) {
    if (key == "ArrowLeft" || key == "ArrowRight") pad_.choose_next(key == "ArrowLeft" ? -1 : 1);
    if ((key == "ArrowUp" || key == "ArrowDown") && pad_.handles() > 0) send_values(pad_.move_by_key(key == "ArrowUp"));
}

void TruthPane::send_values(const Overrides& values) const {
    Json json;
    for (const auto& [key, value] : values) json[key] = value_to_json(value);
    mail_.send("session", {{"type", "values"}, {"values", json}}, "values");
}

void TruthPane::draw() const {
    Json message = {{"type", "picture"}, {"name", "truth pad"}, {"wide", false}, {"words", truth_without_shape}};
    if (pad_.sketch().shape.empty()) return mail_.send("page", message);
    std::string shapes = svg_line(pad_.zero_line(), "zero") + svg_line(pad_.graph(), "graph");
    for (int degree = 0; degree < pad_.handles() - pad_.knots(); ++degree) {
        const Point label = pad_.bar_label(degree).at({0.5, 0.2});
        shapes += svg_box(pad_.bar(degree), unlearnable_.contains(degree) ? "bar unlearnable" : "bar");
        shapes += fmt::format(R"(<text x="{:.1f}" y="{:.1f}">{}</text>)", label.x, label.y, degree);
    }
    for (int handle = 0; handle < pad_.handles(); ++handle) {
        const auto [x, y] = pad_.handle_position(handle);
        const char* look = handle >= pad_.knots() ? "chosen" : handle == pad_.chosen() ? "knot chosen" : "knot";
        if (handle < pad_.knots() || handle == pad_.chosen()) shapes += svg_box({x - 3, y - 3, x + 3, y + 3}, look);
    }
    message["words"] = truth_pad_help;
    message["svg"] = fmt::format(R"(<svg class="pad grips" viewBox="0 0 {} {}">{}</svg>)", width_, pad_height, shapes);
    mail_.send("page", message);
}

}  // namespace descent
