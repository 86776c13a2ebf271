// How one of the inspector's tabs describes itself, and the list of them.
#pragma once

#include <functional>

#include "core/plot/figure/figure.hpp"
#include "core/run/plan.hpp"
#include "core/spec/fit_spec.hpp"
#include "core/views/inspector/sample_handles.hpp"

namespace descent {

/// Some points of a run's curve, along the first sweep.
struct SweepOfRun {
    struct Place {
        double x;
        FitSpec spec;
        int group;  ///< Consecutive points of one group can be fitted by one solver.
    };

    Axis axis;
    std::vector<Place> points;
    std::size_t own = 0;  ///< The run's own point.
};

struct RunRequest {
    FitSpec spec;
    std::uint64_t seed = 0;
    int run = 0;
    std::string colour;
    /// Optional. It is called only by a view that follows the sweep.
    std::function<SweepOfRun()> sweep;
};

/// The request for that run of a cell of the plan.
RunRequest request_for(const Study& study, const std::shared_ptr<const Plan>& plan, const Cell& cell, int run);

/// What one inspector view shows of one run.
struct RunView {
    /// Without panels if there is nothing to draw; its notes then say why.
    Figure figure;
    /// A panel for each of some steps, if the view replays training. All are shown with the ranges of the last.
    std::vector<std::pair<int, Panel>> frames;
    /// For a page of text.
    std::string text;
    /// Set if the samples can be moved on the figure's first panel.
    std::optional<SampleHandles> handles;
    /// If the figure shows samples that cannot be moved: a sentence on why not.
    std::string why_no_handles;

    static RunView saying(const std::string& note) { return {.figure = {.notes = {note}}, .text = note}; }

    /// The figure with that frame's panel added, and a line at its step. The panel goes beside the others, or in a row
    /// above them if `large`.
    [[nodiscard]] Figure at_frame(std::size_t frame, bool large = false) const;
    /// Such frames are larger beside the other panels than above them, unless the room is narrow.
    [[nodiscard]] bool has_square_frames() const { return !frames.empty() && frames.front().second.square; }
};

/// Is called with the partial view while a long one is computed.
using Publish = std::function<void(const RunView&)>;

using ShowRun = std::function<RunView(const RunRequest& request, const std::stop_token& stop, const Publish& publish)>;

struct InspectorView {
    enum class Page { figure, text, table_of_runs };

    std::string key;
    std::string name;
    std::string help;
    Page page = Page::figure;
    /// Optional: a sentence on why the view has nothing to show for this fit, in which case it is not offered. Empty if
    /// it has something.
    std::string (*why_not)(const FitSpec& spec) = nullptr;
    /// Optional: whether it would show just what the first view shows. It is then not offered, but can still be opened.
    bool (*repeats_first)(const FitSpec& spec) = nullptr;
    /// Whether it has frames, and so can be an animation. It must then have `why_not`.
    bool replays = false;
    /// Whether it draws the fit with its samples, which on data are rows of the user's file.
    bool draws_fit = false;
    /// Whether it shows single samples in another way.
    bool shows_samples = false;
    /// Whether it shows the weights of a fit, which for an ensemble are its first member's.
    bool shows_one_member = false;
    /// Whether it shows the run at the other points of the sweep too.
    bool follows_sweep = false;
    /// Whether it fits several runs, whichever one is asked for.
    bool shows_many_runs = false;
    /// Null for the table, which the window fills from the results.
    ShowRun show;
};

/// In the window's order. Picking a run opens the first.
const std::vector<InspectorView>& inspector_views();
/// Throws InputError.
const InspectorView& inspector_view_named(std::string_view key);

/// Whether the view has something to show of that fit.
bool applies_to(const InspectorView& view, const PlannedFit& unit);
/// Whether it is listed for that fit: it applies, and does not repeat the first view.
bool offers_view(const InspectorView& view, const PlannedFit& unit);

/// Names the other fits of that curve, if the view shows them too. Otherwise it is empty.
std::string sweep_key(const InspectorView& view, const Plan& plan, int curve);
/// Two refits with the same key give the same picture. `along` is the view's `sweep_key`.
std::string refit_key(const InspectorView& view, const RunRequest& request, const std::string& along);

/// Whether that view of that problem shows single rows of a user's file.
bool shows_data_rows(const InspectorView& view, const Problem& problem);

/// Computes that view of the run. An error becomes a note in the view: only Stopped is thrown.
RunView view_run(const RunRequest& request, const InspectorView& view, const std::stop_token& stop = {},
                 const Publish& publish = {});

}  // namespace descent
