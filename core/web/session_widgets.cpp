// The controls of a web page, apart from those for settings.
#include <fmt/format.h>

#include "core/base/text/maths.hpp"
#include "core/base/text/spelling.hpp"
#include "core/io/data_records.hpp"
#include "core/io/result_tables.hpp"
#include "core/io/study_file.hpp"
#include "core/plot/marks/pins.hpp"
#include "core/plot/panels/typeset_study.hpp"
#include "core/study/placed_samples.hpp"
#include "core/tasks/data/data_files.hpp"
#include "core/views/inspector/run_view.hpp"
#include "core/web/session.hpp"

namespace descent {
namespace {

void set_seed(Study& study, std::uint64_t seed) {
    study.seed = seed;
    for (Study& other : study.below) set_seed(other, seed);
}

}  // namespace

void PageSession::send_widgets() {
    widgets_ = {};
    add_navigation();
    add_messages();
    if (!at_closing()) {
        widgets_.begin("controls");
        if (!now().concealed && settings_)
            settings_->add_to(widgets_, job_.error().empty() ? job_.results().plan.get() : nullptr, verdict_);
        add_guessing();
        add_inspector();
        add_replay();
    }
    add_tools();
    if (refusal_) widgets_.refuse(refusal_->id, refusal_->text, refusal_->reason);
    Json changed = Json::object();
    for (const auto& [area, list] : widgets_.areas()) {
        if (std::exchange(sent_[area], list) != list) changed[area] = list;
    }
    const Json message = {{"type", "widgets"},
                          {"areas", changed},
                          {"concealed", now().concealed},
                          {"stale", !at_closing() && is_stale()},
                          {"described", !now().study.description.empty()}};
    mail_.send("page", message);
}

void PageSession::add_navigation() {
    widgets_.begin("navigation");
    const int pages = static_cast<int>(state_.steps.size()) + (contents_.has_closing ? 1 : 0);
    if (pages < 2) return;
    widgets_.button({"back", "Back", "", state_.step > 0}, [this] { turn_to(state_.step - 1); });
    std::vector<Choice> steps;
    for (int k = 0; k < pages; ++k)
        steps.push_back({std::to_string(k), k < std::ssize(state_.steps)
                                                ? fmt::format("{} of {}", k + 1, state_.steps.size())
                                                : "The end"});
    widgets_.list({"step", "Step"}, steps, std::to_string(state_.step),
                  [this, pages](const std::string& key) { turn_to(std::clamp(std::stoi(key), 0, pages - 1)); });
    widgets_.button({"next", "Next", "", state_.step + 1 < pages}, [this] { turn_to(state_.step + 1); });
}

void PageSession::add_messages() {
    widgets_.begin("messages");
    if (!notice_.empty()) widgets_.warning("notice", notice_);
    if (at_closing()) return;
    if (!job_.error().empty()) widgets_.warning("error", "This cannot be computed: " + job_.error());
    if (const int minutes = job_.minutes_to_agree_to(); minutes > 0) {
        widgets_.warning(
            "long", fmt::format("In a browser this would take about {} minutes. The desktop program is faster, and "
                                "opens the study that you can download below.",
                                minutes));
        widgets_.button({"go on", "Compute it here"}, [this] { job_.go_on(); });
    }
    if (const double seconds = job_.seconds_of_chosen_fits();
        chosen_fits_wait_ && job_.complete() && seconds >= longest_unasked_seconds)
        widgets_.button({"chosen fits", fmt::format("Draw the single fits (about {:.0f} s)", seconds),
                         "The controls do not respond until that is done."},
                        [this] { draw_chosen_fits(); });
    if (contents_.carries_data || data_files_of(now().study).empty()) return;
    std::vector<std::string> missing = missing_files();
    std::ranges::transform(missing, missing.begin(), file_name_of);
    // Once the plot is shown, its notes say where the data comes from.
    const std::string source = now().concealed ? value_text(now().study.resolved(now().curve)["data_note"]) : "";
    if (!missing.empty())
        widgets_.note("missing",
                      fmt::format("To compute, this page needs {}. Drop the data here: it stays in your browser. {}",
                                  listed(missing), source));
    widgets_.files({"files", missing.empty() ? "Choose other data…" : "Choose the data…"});
}

void PageSession::add_guessing() {
    if (now().concealed) {
        widgets_.note("sketch", "Drag across the plot to sketch your guess, or use the arrow keys on it.");
        widgets_.button({"reveal", "Show the curve"}, [this] {
            now().concealed = false;
            plot_is_live_ = true;
        });
    }
    if (now().concealed || !now().guess.empty())
        widgets_.button({"clear", "Clear the sketch", "", !now().guess.empty()}, [this] { now().guess.clear(); });
}

void PageSession::add_pinning() {
    if (now().concealed || !step().shows_plot) return;
    widgets_.button(
        {"pin", "Pin", "Keeps the present curves as faint lines while you change the settings.", job_.complete()},
        [this] {
            edit([&](Study& study) { add_pin(study.view, pin_of(job_.study(), job_.results(), job_.theory())); });
        });
    if (!now().study.view.pins.empty())
        widgets_.button({"unpin", "Unpin", "Removes the pinned curves."},
                        [this] { edit([](Study& study) { study.view.pins.clear(); }); });
}

void PageSession::add_inspector() {
    const Cell* cell = cursor_cell();
    for (const char* area : {"subject", "tabs"}) widgets_.begin(area);
    if (now().inspector.empty() || now().concealed || cell == nullptr) return;
    const PlannedFit& unit = job_.results().plan->units[cell->unit];
    std::vector<Choice> tabs;
    for (const InspectorView& view : inspector_views()) {
        if (view.key == now().inspector || offers_view(view, unit)) tabs.push_back({view.key, view.name, view.help});
    }
    const InspectorView& open = inspector_view_named(now().inspector);
    widgets_.list({"inspector", "Show", open.help}, tabs, open.key, [this](const std::string& key) {
        now().inspector = inspector_view_named(key).key;
        replay_ = {};
    });
    const Study& study = now().study;
    if (!study.sweeps.empty())
        widgets_.button({"play", playing_ ? "Stop" : "Play", "Moves the cursor along the sweep."}, [this] {
            playing_ = !playing_;
            const Cell* from = cursor_cell();
            if (playing_ && from != nullptr && !step_cursor(1))
                move_cursor(job_.results().plan->cells_of(from->curve).front());
            mail_.wake_in(280, "play");
        });
    const bool own = own_sample_count(study, now().curve) > 0;
    if (own)
        widgets_.button({"random", "Back to random", "Replaces your samples by random ones."},
                        [this] { edit([&](Study& next) { use_random_samples(next, now().curve); }); });
    if (!own && study.runs > 1 && !open.shows_many_runs)
        widgets_.button({"run", "Another run", "Shows the fit to other random samples."},
                        [this] { now().run = (shown_run() + 1) % now().study.runs; });

    widgets_.begin("subject");
    std::vector<std::string> parts = {as_plain(typeset_study(study).study.labels()[cell->curve])};
    for (std::size_t axis = 0; axis < study.sweeps.size(); ++axis) parts.push_back(point_words(study, *cell, axis));
    if (!open.shows_many_runs) parts.push_back(own ? "your samples" : fmt::format("run {}", shown_run()));
    widgets_.note("subject", joined(parts, ", "));
    if (fit_is_movable_ && !is_stale())
        widgets_.note("hint",
                      "Drag a sample; double-click to add or delete one. Keys: Enter selects, arrows move, + adds, "
                      "Delete removes.");
}

void PageSession::add_replay() {
    widgets_.begin("replay");
    if (now().concealed || replay_.steps.empty()) return;
    const int last = static_cast<int>(replay_.steps.size()) - 1;
    widgets_.button({"replay", replay_.playing ? "Stop" : "Replay", "Plays the training from its start."},
                    [this, last] {
                        replay_.playing = !replay_.playing;
                        if (replay_.playing && replay_.frame.value_or(last) >= last) replay_.frame = 0;
                        mail_.wake_in(50, "replay");
                    });
    const int frame = std::min(last, replay_.frame.value_or(last));
    widgets_.slider({"frame", "Step"}, frame, last, std::to_string(replay_.steps[frame]), [this, last](int position) {
        replay_.playing = false;
        replay_.frame = position < last ? std::optional(position) : std::nullopt;
    });
}

void PageSession::download(const std::string& ending, const std::string& kind, const std::string& text) const {
    const std::string part = state_.steps.size() > 1 ? fmt::format("-step-{}", state_.step + 1) : "";
    mail_.send("page",
               {{"type", "download"}, {"name", contents_.name + part + ending}, {"kind", kind}, {"text", text}});
}

void PageSession::add_tools() {
    widgets_.begin("tools");
    if (at_closing()) return;
    add_pinning();
    const auto use_seed = [this](std::uint64_t seed) {
        for (StepState& other : state_.steps) set_seed(other.study, seed);
        plot_is_live_ = true;
    };
    widgets_.text(
        {"seed", "Seed", "Any whole number, such as your student number. It gives you data of your own in every step."},
        std::to_string(now().study.seed), [use_seed](const std::string& text) { use_seed(read_seed(trimmed(text))); });
    widgets_.button({"new seed", "New seed", "The same study on other random data."},
                    [=, this] { use_seed(now().study.seed + 1); });
    widgets_.button({"reset", "Start again", "Undoes your changes to this step, apart from the seed."}, [this] {
        const std::uint64_t seed = now().study.seed;
        now() = step().start;
        if (seed != now().study.seed) set_seed(now().study, seed);
        turn_to(state_.step);
        plot_is_live_ = true;
    });
    // A file must not pass for finished while results still arrive.
    const bool ready = !now().concealed && job_.error().empty() && job_.minutes_to_agree_to() == 0 && !job_.running();
    widgets_.heading("download", "Download");
    widgets_.button({"download.figure", "Figure", "An SVG picture, with your guess.", ready}, [this] {
        draw_chosen_fits();
        download(".svg", "image/svg+xml", plot_.file(job_, now(), contents_.font));
    });
    widgets_.button({"download.csv", "CSV", "A row for every run.", ready && job_.complete()},
                    [this] { download(".csv", "text/csv", runs_csv(job_.study(), job_.results())); });
    widgets_.button({"download.study", "Study", "A file that the desktop program opens.", !now().concealed}, [this] {
        download(".descent", "application/octet-stream",
                 job_.error().empty() ? study_text(job_.study(), job_.results()) : study_text(now().study));
    });
}

void PageSession::send_status() {
    const bool busy = !at_closing() && (job_.running() || fit_.busy());
    const std::string text = at_closing() || !job_.error().empty() ? ""
                             : job_.complete() ? fmt::format("{} fits, all done", job_.total())
                                               : fmt::format("{} of {} fits", job_.done(), job_.total());
    const Json message = {{"type", "status"}, {"text", text}, {"busy", busy}, {"fitting", fit_.busy()}};
    if (std::exchange(sent_["status"], message) != message) mail_.send("page", message);
}

}  // namespace descent
