// The state of a web page, and what each of the reader's actions does to it. It runs in a worker, and fits nothing but
// the runs that a figure shows under its plots.
#pragma once

#include "core/study/truth_fallback.hpp"
#include "core/web/fit_pane_client.hpp"
#include "core/web/plot_pane.hpp"
#include "core/web/setting_widgets.hpp"

namespace descent {

class PageSession {
public:
    /// `start` is the page's first message, with its contents, its link and the number of cores.
    PageSession(const Mail& mail, const Json& start);
    PageSession(const PageSession&) = delete;
    PageSession& operator=(const PageSession&) = delete;

    void receive(const Json& message);

private:
    /// The inspector's replay of a training.
    struct Replay {
        std::vector<int> steps;    ///< The step of each frame.
        std::optional<int> frame;  ///< If empty, the last.
        bool playing = false;
    };

    [[nodiscard]] bool at_closing() const { return state_.step == std::ssize(state_.steps); }
    /// On the closing page, these are of the last step.
    [[nodiscard]] std::size_t step_index() const { return state_.step - (at_closing() ? 1 : 0); }
    StepState& now() { return state_.steps[step_index()]; }
    [[nodiscard]] const PageStep& step() const { return contents_.steps[step_index()]; }
    /// Null if the selected curve has no computed point.
    const Cell* cursor_cell();
    int shown_run();
    /// The study's data files that the page has not been given.
    std::vector<std::string> missing_files();

    // What the reader does. These are in session.cpp.
    void act_on(const std::string& type, const Json& message);
    void open_link(const std::string& link);
    void turn_to(int step);
    void edit(const std::function<void(Study&)>& change);
    void point_at_plot(const Json& event);
    void press_key_on_plot(const std::string& key);
    bool step_cursor(int along);
    void move_cursor(const Cell& cell);
    void wake(const std::string& name);
    void take_file(const std::string& name);

    // What follows from it. These are in session_pictures.cpp.
    void follow_state();
    void draw_plot();
    void draw_chosen_fits();
    /// Whether the pictures are of an earlier study, because this one cannot be computed, or is so slow that the reader
    /// must first confirm it.
    [[nodiscard]] bool is_stale();
    void show_fit();
    void show_truth();

    // The controls. These are in session_widgets.cpp.
    void send_widgets();
    void add_navigation();
    void add_messages();
    void add_guessing();
    void add_pinning();
    void add_inspector();
    void add_replay();
    void add_tools();
    void send_status();
    void download(const std::string& ending, const std::string& kind, const std::string& text) const;

    const Mail& mail_;
    PageContents contents_;
    PageState state_;
    PageJob job_;
    PlotPane plot_;
    Widgets widgets_;
    /// What the page has last been sent for each area.
    std::map<std::string, Json> sent_;
    std::map<std::string, Room> rooms_;
    std::string notice_;
    /// The last thing that was typed, if it was refused. It stays in its field until the reader does something else.
    struct Refusal {
        std::string id;
        std::string text;
        std::string reason;
    };
    std::optional<Refusal> refusal_;
    std::string link_;
    std::string verdict_;

    // These start afresh with each step.
    std::optional<SettingWidgets> settings_;
    TruthFallback truth_fallback_;
    std::shared_ptr<const RowStore> saved_rows_;
    /// False while the page still shows the picture that it was exported with.
    bool plot_is_live_ = false;
    int typical_run_ = 0;

    bool redraw_waits_ = false;
    bool has_drawn_rows_ = false;
    /// The runs under the plots are fitted here, which holds up the controls. So they wait for all other fits, and if
    /// they are slow, for the reader to ask.
    bool chosen_fits_wait_ = false;
    static constexpr double longest_unasked_seconds = 2;
    bool playing_ = false;

    // The inspector.
    FitPaneClient fit_{mail_};
    bool fit_is_movable_ = false;
    Replay replay_;
};

}  // namespace descent
