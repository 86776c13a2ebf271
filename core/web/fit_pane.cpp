#include "core/web/fit_pane.hpp"

#include <chrono>

#include "core/base/errors.hpp"
#include "core/study/placed_samples.hpp"
#include "core/web/page_contents.hpp"

namespace descent {

void FitPane::show(const Json& message) {
    if (message.contains("font")) font_ = font_from_json(message["font"]);
    room_ = Room::from_json(message.at("room"));
    frame_ = message.at("frame").is_null() ? SIZE_MAX : message["frame"].get<std::size_t>();
    try {
        planned_.follow(message);
        view_ = &inspector_view_named(message.at("view").get<std::string>());
        const Plan& plan = *planned_.plan();
        const Cell& cell = plan.cells.at(message.at("cell").get<std::size_t>());
        if (const std::string& reason = plan.units[cell.unit].why_not_applicable; !reason.empty())
            throw InputError("This curve does not apply here: " + reason + ".");
        const std::string along = sweep_key(*view_, plan, cell.curve);
        // During a drag, the dragged samples are newer than the study's.
        if (!drag_ && refit(request_for(planned_.study(), planned_.plan(), cell, message.at("run").get<int>()), along))
            before_edit_ = {};
    } catch (const std::exception& error) {
        run_ = RunView::saying(cause_of(error));
        key_.clear();
        drag_.reset();
    }
    if (!drag_) handles_ = why_samples_are_fixed(planned_.study()).empty() ? run_.handles : std::nullopt;
    if (!handles_ || chosen_ >= handles_->size()) chosen_.reset();
    draw();
    Json steps = Json::array();
    for (const auto& frame : run_.frames) steps.push_back(frame.first);
    mail_.send("session",
               {{"type", "shown"}, {"id", message.at("id")}, {"steps", steps}, {"movable", handles_.has_value()}});
}

bool FitPane::refit(const RunRequest& request, const std::string& along) {
    const std::string key = refit_key(*view_, request, along);
    if (std::exchange(key_, key) == key) return false;
    request_ = request;
    using Clock = std::chrono::steady_clock;
    auto drawn = Clock::now();
    run_ = view_run(request, *view_, {}, [&](const RunView& so_far) {
        if (Clock::now() - drawn < std::chrono::milliseconds(200)) return;
        run_ = so_far;
        handles_.reset();
        draw();
        drawn = Clock::now();
    });
    return true;
}

void FitPane::draw() {
    if (view_ != nullptr && view_->page != InspectorView::Page::figure)
        return mail_.send("page", {{"type", "picture"}, {"name", "fit"}, {"words", run_.text}, {"wide", false}});
    Figure figure = view_for_page(run_, frame_, room_.width);
    if (drag_ && figure.panels.empty()) return;  // The fit has failed, and the drag goes on.
    std::vector<Point> grips;
    if (handles_ && !figure.panels.empty()) {
        Panel& panel = figure.panels.front();
        if (before_edit_.handles)
            panel.marks.insert(panel.marks.begin(), {earlier_fit(before_edit_.figure.panels.front()),
                                                     before_edit_.handles->places_left(*handles_)});
        // The axes stand still, so that the sample stays under the pointer.
        if (drag_)
            std::tie(panel.x, panel.y) =
                std::pair(picture_.figure().panels.front().x, picture_.figure().panels.front().y);
        if (chosen_)
            panel.marks.push_back({Mark::Kind::dots, {ink, 0, 3, 1, Symbol::circle}, {handles_->place_of(*chosen_)}});
        for (int sample = 0; sample < handles_->size(); ++sample) grips.push_back(handles_->place_of(sample));
    }
    picture_.lay_out(std::move(figure), room_, font_);
    mail_.send("page", picture_.message("fit", picture_.svg(font_, grips)));
}

std::optional<int> FitPane::sample_at(const Point& pixel, double reach) const {
    std::optional<int> nearest;
    for (int sample = 0; handles_ && sample < handles_->size(); ++sample) {
        const Point at = picture_.pixel_of(0, handles_->place_of(sample));
        if (const double distance = std::hypot(at.x - pixel.x, at.y - pixel.y); distance <= reach)
            std::tie(nearest, reach) = std::pair(sample, distance);
    }
    return nearest;
}

void FitPane::edit(const std::function<void(SampleHandles&)>& change, bool starts_gesture) {
    if (!handles_ || !request_) return;
    SampleHandles next = *handles_;
    change(next);
    if (next.size() == 0) throw InputError("The last sample cannot be deleted.");
    if (starts_gesture) before_edit_ = run_;
    RunRequest request = *request_;
    request.spec = request.spec.with({{"samples", next.rows()}});
    refit(request, {});
    handles_ = std::move(next);
    draw();
}

void FitPane::commit() const {
    if (handles_) mail_.send("session", {{"type", "samples"}, {"rows", handles_->rows().text()}});
}

void FitPane::point(const Json& event) {
    const std::string action = event.at("action").get<std::string>();
    const Point pixel{event.at("x").get<double>(), event.at("y").get<double>()};
    if (action == "hover") return mail_.send("page", {{"type", "readout"}, {"text", picture_.readout(pixel)}});
    if (!handles_ || picture_.figure().panels.empty()) return;
    // A mouse is more exact, so that a double click can add a sample close to another.
    const auto sample = sample_at(pixel, action == "double" && !event.value("touch", false) ? 9 : Picture::grip_pixels);
    if (action == "down" && sample) {
        const Point centre = picture_.pixel_of(0, handles_->place_of(*sample));
        chosen_ = sample;
        drag_ = Drag{{centre.x - pixel.x, centre.y - pixel.y}};
    } else if (action == "move" && drag_ && chosen_) {
        const Point to = picture_.value_at(0, {pixel.x + drag_->offset.x, pixel.y + drag_->offset.y});
        edit([&, moved = *chosen_](SampleHandles& samples) { samples.move(moved, to); },
             !std::exchange(drag_->moved, true));
    } else if (action == "up" && drag_) {
        if (drag_->moved) commit();
        drag_.reset();
        chosen_.reset();
        draw();
    } else if (action == "double" && picture_.panel_at(pixel) == 0U) {
        const Point at = picture_.value_at(0, pixel);
        chosen_.reset();
        edit(
            [&](SampleHandles& samples) { sample ? samples.remove(*sample) : samples.add(at, samples.class_near(at)); },
            true);
        commit();
    }
}

void FitPane::press_key(const std::string& key) {
    if (!handles_ || drag_ || picture_.figure().panels.empty()) return;
    if (key == "Enter" || !chosen_) {
        chosen_ = (chosen_.value_or(-1) + 1) % handles_->size();
        return draw();
    }
    const int sample = *chosen_;
    const Point from = picture_.pixel_of(0, handles_->place_of(sample));
    const auto towards = [&](const char* plus, const char* minus) {
        return key == plus ? 12.0 : key == minus ? -12.0 : 0;
    };
    const Point to = picture_.value_at(
        0, {from.x + (key == "+" ? 24 : towards("ArrowRight", "ArrowLeft")), from.y + towards("ArrowDown", "ArrowUp")});
    if (key == "Delete") chosen_.reset();
    edit(
        [&](SampleHandles& samples) {
            key == "Delete" ? samples.remove(sample)
            : key == "+"    ? samples.add(to, samples.class_near(to))
                            : samples.move(sample, to);
        },
        true);
    commit();
}

}  // namespace descent
