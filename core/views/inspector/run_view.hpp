// How one of the inspector's tabs describes itself, and the list of them.
#pragma once

#include <functional>

#include "core/plot/figure/figure.hpp"
#include "core/spec/fit_spec.hpp"

namespace descent {

struct RunRequest {
    FitSpec spec;
    std::uint64_t seed = 0;
    int run = 0;
    std::string colour;
};

/// One run, seen from one side.
struct RunView {
    /// Without panels if there is nothing to draw; its notes then say why.
    Figure figure;
    /// A panel for each of some steps, if the view replays training. All are shown with the ranges of the last.
    std::vector<std::pair<int, Panel>> frames;
    /// For a page of text.
    std::string text;

    static RunView saying(const std::string& note) { return {.figure = {.notes = {note}}, .text = note}; }

    /// The figure with that frame, and its step marked. The frame stands beside it, or if `large` in a row above.
    [[nodiscard]] Figure at_frame(std::size_t frame, bool large = false) const;
};

/// Takes a view that is still growing.
using Publish = std::function<void(const RunView&)>;

using ShowRun = std::function<RunView(const RunRequest& request, const std::stop_token& stop, const Publish& publish)>;

struct InspectorView {
    enum class Page { figure, text, table_of_runs };

    std::string key;
    std::string name;
    std::string help;
    Page page = Page::figure;
    /// Optional: a sentence on why it has nothing to show for this fit, and so is not offered; empty if it has.
    std::string (*why_not)(const FitSpec& spec) = nullptr;
    /// It has frames, and so can be an animation. It must have `why_not`.
    bool replays = false;
    /// Whether it draws the fit with its samples, which on data are rows of the user's file.
    bool draws_fit = false;
    /// Null for the table, which the window fills from the results.
    ShowRun show;
};

/// In the window's order. A run that is picked opens the first.
const std::vector<InspectorView>& inspector_views();
/// Throws InputError.
const InspectorView& inspector_view_named(std::string_view key);

/// Throws only Stopped.
RunView view_run(const RunRequest& request, const InspectorView& view, const std::stop_token& stop = {},
                 const Publish& publish = {});

}  // namespace descent
