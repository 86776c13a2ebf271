#include "core/web/session.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "core/base/errors.hpp"
#include "core/base/text/spelling.hpp"
#include "core/io/data_records.hpp"
#include "core/io/study_file.hpp"
#include "core/io/study_json.hpp"
#include "core/study/placed_samples.hpp"
#include "core/tasks/data/data_files.hpp"
#include "core/views/controls/study_edits.hpp"

namespace descent {

PageSession::PageSession(const Mail& mail, const Json& start)
    : mail_(mail), contents_(contents_from_json(Json::parse(start.at("contents").get<std::string>()))), job_(mail) {
    job_.use_cores(start.at("cores").get<int>());
    open_link(start.at("link").get<std::string>());
    follow_state();
}

const Cell* PageSession::cursor_cell() {
    const Plan* plan = job_.results().plan.get();
    return plan != nullptr && job_.error().empty() ? cell_at_cursor(now().study, plan->cells_of(now().curve)) : nullptr;
}

int PageSession::shown_run() {
    // Samples that were placed by hand stay with the run that they were placed on.
    if (job_.complete() && own_sample_count(now().study, now().curve) == 0)
        typical_run_ = typical_run(job_.results()).value_or(typical_run_);
    return std::min(now().run.value_or(typical_run_), now().study.runs - 1);
}

std::vector<std::string> PageSession::missing_files() {
    std::vector<std::string> missing;
    std::error_code ignored;
    for (const std::string& path : data_files_of(now().study)) {
        if (!std::filesystem::exists(path, ignored)) missing.push_back(path);
    }
    return missing;
}

void PageSession::receive(const Json& message) {
    const std::string type = message.at("type").get<std::string>();
    if (type == "computed") {
        job_.receive(message);
        // The first rows and the last are drawn at once, and those between a few times a second.
        if (!job_.running()) {
            follow_state();
        } else if (message.contains("rows") && !std::exchange(has_drawn_rows_, true)) {
            draw_plot();
        } else if (!std::exchange(redraw_waits_, true)) {
            mail_.wake_in(message.contains("theory") ? 0 : 120 + static_cast<int>(job_.total() / 100), "redraw");
        }
    } else if (type == "wake") {
        wake(message.at("name").get<std::string>());
    } else if (type == "pointer" && message.at("action") == "hover") {
        const Point pixel{message.at("x").get<double>(), message.at("y").get<double>()};
        mail_.send("page", {{"type", "readout"}, {"text", plot_is_live_ ? plot_.picture().readout(pixel) : ""}});
    } else {
        try {
            act_on(type, message);
        } catch (const std::runtime_error& error) {
            if (type == "control" && message.at("value").is_string()) {
                refusal_ = Refusal{message["id"].get<std::string>(), message["value"].get<std::string>(), error.what()};
            } else {
                notice_ = error.what();
            }
        }
        follow_state();
    }
    send_status();
}

void PageSession::act_on(const std::string& type, const Json& message) {
    const auto text = [&](const char* key) { return message.at(key).get<std::string>(); };
    if (type == "room") {
        rooms_[text("picture")] = Room::from_json(message);
        if (text("picture") == "truth pad") sent_.erase("truth");
    } else if (type == "verdict") {
        verdict_ = text("text");
    } else if (type == "shown") {
        if (!fit_.take_answer(message)) return;
        fit_is_movable_ = message.at("movable").get<bool>();
        replay_.steps = message.at("steps").get<std::vector<int>>();
    } else if (type == "crashed") {
        job_.report_crash(text("worker"));
        if (text("worker") != "fit") return;
        fit_.note_crash();
        throw InputError(capitalised(cause_of(std::bad_alloc())) + ".");
    } else if (type == "link") {
        if (text("link") != link_) open_link(text("link"));
    } else if (type == "file") {
        take_file(text("name"));
    } else if (type == "files") {
        // Every helper may hold a plan that was made without the file.
        job_.forget_plan();
        fit_.start_again();
        plot_is_live_ = true;
    } else if (type == "notice") {
        notice_ = text("text");
    } else {
        notice_.clear();
        refusal_.reset();
        if (type == "control") Widgets(widgets_).use(text("id"), message.at("value"));
        if (type == "pointer") point_at_plot(message);
        if (type == "key") press_key_on_plot(text("key"));
        if (type == "values")
            edit([&](Study& study) { set_values(study, now().curve, overrides_from_json(message.at("values"), "")); });
        if (type == "samples") {
            const Value rows = setting_named("samples").checked(text("rows"));
            edit([&](Study& study) { place_samples(study, now().curve, std::get<NumberRows>(rows)); });
        }
    }
}

void PageSession::open_link(const std::string& link) {
    notice_.clear();
    settings_.reset();
    try {
        state_ = state_of_link(link, contents_);
    } catch (const InputError& error) {
        state_ = PageState::at_start_of(contents_);
        notice_ = fmt::format("The link cannot be followed ({}), so the page is shown as it was made.", error.what());
    }
    link_ = link;
    turn_to(state_.step);
}

void PageSession::turn_to(int step_number) {
    state_.step = step_number;
    settings_.emplace(step(), now(), [this](const std::function<void(Study&)>& change) { edit(change); });
    truth_fallback_ = {};
    saved_rows_ = step().saved.empty() ? nullptr : read_study(step().saved).results;
    plot_.clear();
    plot_is_live_ =
        !now().guess.empty() || now().study != step().start.study || now().concealed != step().start.concealed;
    typical_run_ = 0;
    playing_ = fit_is_movable_ = false;
    replay_ = {};
    fit_.forget_request();
    sent_.clear();
    rooms_.erase("truth pad");
    job_.clear();
    mail_.send("page", {{"type", "step"}, {"index", state_.step}});
}

void PageSession::edit(const std::function<void(Study&)>& change) {
    Study next = now().study;
    change(next);
    // A study's title is removed once an edit makes it untrue. A lesson keeps its titles.
    notice_ = finish_edit(next, now().study, truth_fallback_, step().controls ? nullptr : &step().start.study);
    now().study = std::move(next);
    plot_is_live_ = true;
}

void PageSession::move_cursor(const Cell& cell) {
    const Overrides point = point_of(now().study, cell.at);
    now().curve = cell.curve;
    edit([&](Study& study) { study.cursor = point; });
}

bool PageSession::step_cursor(int along) {
    const Cell* cell = cursor_cell();
    if (cell == nullptr) return false;
    const std::span<const Cell> cells = job_.results().plan->cells_of(cell->curve);
    const std::ptrdiff_t next = cell - cells.data() + along;
    if (next < 0 || next >= std::ssize(cells)) return false;
    move_cursor(cells[next]);
    return true;
}

void PageSession::point_at_plot(const Json& event) {
    const bool down = event.at("action") == "down";
    if (!down && event.at("action") != "move") return;
    if (!std::exchange(plot_is_live_, true)) draw_plot();
    const Point pixel{event.at("x").get<double>(), event.at("y").get<double>()};
    if (now().concealed) return plot_.sketch(now(), pixel, down);
    const Picture& picture = plot_.picture();
    const auto panel = picture.panel_at(pixel);
    if (!panel || !picture.figure().panels[*panel].follows_sweep || cursor_cell() == nullptr) return;
    const Panel& under = picture.figure().panels[*panel];
    const SweepView view(job_.study(), job_.results());
    if (const Cell* cell =
            cell_near(view, under, under.heat ? under.heat->curve : now().curve, picture.value_at(*panel, pixel)))
        move_cursor(*cell);
    if (event.value("touch", false)) mail_.send("page", {{"type", "readout"}, {"text", picture.readout(pixel)}});
}

void PageSession::press_key_on_plot(const std::string& key) {
    if (!key.starts_with("Arrow")) return;
    if (!std::exchange(plot_is_live_, true)) draw_plot();
    if (now().concealed) return plot_.sketch_by_key(now(), key);
    const std::vector<Sweep>& sweeps = now().study.sweeps;
    const int along = key == "ArrowRight" ? 1 : key == "ArrowLeft" ? -1 : 0;
    const int up = key == "ArrowUp" ? 1 : key == "ArrowDown" ? -1 : 0;
    if (sweeps.size() == 2) {
        step_cursor(along * static_cast<int>(sweeps[1].grid().size()) + up);
    } else if (along != 0) {
        step_cursor(along);
    } else {
        now().run = std::clamp(shown_run() + up, 0, now().study.runs - 1);
    }
}

void PageSession::wake(const std::string& name) {
    if (name == "late helpers") return job_.end_late_helpers();
    if (name == "redraw") {
        redraw_waits_ = false;
        return draw_plot();
    }
    if (name == "link") {
        if (const std::string link = link_to(state_, contents_); std::exchange(link_, link) != link)
            mail_.send("page", {{"type", "link"}, {"link", link}});
        return;
    }
    if (name == "chosen fits" && chosen_fits_wait_ && job_.complete()) draw_chosen_fits();
    if (name == "late fit" && fit_.busy()) fit_.stop();
    if (name == "play" && playing_) {
        playing_ = fit_.busy() || step_cursor(1);
        mail_.wake_in(280, "play");
    }
    if (name == "replay" && replay_.playing) {
        if (!fit_.busy()) replay_.frame = replay_.frame.value_or(-1) + 1;
        replay_.playing = replay_.frame.value_or(0) + 1 < std::ssize(replay_.steps);
        if (!replay_.playing) replay_.frame.reset();
        mail_.wake_in(50, "replay");
    }
    follow_state();
}

void PageSession::take_file(const std::string& name) {
    if (contents_.carries_data) throw InputError("The data is built into this page, so you cannot load another file.");
    const std::set<std::string> files = data_files_of(now().study);
    std::vector<std::string> candidates = missing_files();
    if (candidates.empty()) candidates.assign(files.begin(), files.end());
    if (candidates.empty()) throw InputError("This study does not use a data file.");
    const auto named = std::ranges::find(candidates, name, file_name_of);
    if (named == candidates.end() && files.size() > 1) {
        std::ranges::transform(candidates, candidates.begin(), file_name_of);
        throw InputError(fmt::format("{} is not a file of this study, which needs {}.", name, listed(candidates)));
    }
    notice_.clear();
    mail_.send("page",
               {{"type", "keep"}, {"name", name}, {"path", named != candidates.end() ? *named : candidates.front()}});
}

}  // namespace descent
