#include "core/views/inspector/animation.hpp"

#include <algorithm>

#include "core/base/errors.hpp"
#include "core/plot/panels/typeset_study.hpp"
#include "core/views/inspector/chosen_views.hpp"
#include "core/views/inspector/run_view.hpp"

namespace descent {
namespace {

/// Evenly spaced indices below `count`, with the first and the last, and at most as many as an animation has frames.
std::vector<std::size_t> evenly_chosen(std::size_t count) {
    const std::size_t kept = std::min(count, most_animation_frames);
    std::vector<std::size_t> out(kept);
    for (std::size_t k = 1; k < kept; ++k) out[k] = k * (count - 1) / (kept - 1);
    return out;
}

struct AnimationBuilder {
    const SweepView& view;
    const CurveView& curve;
    const std::stop_token& stop;
    const std::function<void(double)>& progress;
    int run_number = std::min(view.study.view.animation.run, view.study.runs - 1);

    [[nodiscard]] AnimationClip along_sweep(const Figure& figure) const {
        const double across = at_cursor().at[1];
        std::vector<const Cell*> cells;
        for (const Cell& cell : curve.cells) {
            if (view.study.sweeps.size() < 2 || cell.at[1] == across) cells.push_back(&cell);
        }
        // The moving fit goes beside the plots if they are in one row, or beside the chosen fits if their row has room.
        // Otherwise it gets a new row.
        const Panel& last = figure.panels.back();
        const bool beside =
            figure.rows() == 1 || (last.inset && std::ranges::count(figure.panels, last.row, &Panel::row) < 4);
        const int row = last.row + (beside ? 0 : 1);
        const bool shows_fit = may_show(inspector_views().front());
        AnimationClip clip;
        const std::vector<std::size_t> chosen = evenly_chosen(cells.size());
        for (const std::size_t k : chosen) {
            const Cell& cell = *cells[k];
            Figure own = figure;
            for (Panel& panel : own.panels) add_cursor(panel, view, cell);
            if (shows_fit) {
                Panel& fit = own.panels.emplace_back(
                    small_view(view.results.plan->units[cell.unit], request_for(cell), {}, stop).panels.front());
                fit.title = fit_title(view, cell, run_number, view.curves.size() > 1);
                fit.row = row;
                fit.inset = row > 0;
            }
            clip.frames.push_back(std::move(own));
            if (progress) progress(static_cast<double>(clip.frames.size()) / static_cast<double>(chosen.size()));
        }
        if (shows_fit) unify_fit_axes(clip);
        return clip;
    }

    [[nodiscard]] AnimationClip of_training(const InspectorView& replay, const Figure& figure) const {
        const Cell& cell = at_cursor();
        const RunRequest request = request_for(cell);
        const double last = std::log(2.0 + request.spec.learner().steps.value_or(1));
        RunView run = view_run(request, replay, stop, [&](const RunView& so_far) {
            if (progress) progress(std::log(2.0 + so_far.frames.back().first) / last);
        });
        if (run.frames.empty()) throw InputError("there is nothing to replay. " + run.figure.notes.back());
        const std::string subject = fit_title(view, cell, run_number, true);
        run.figure.title = !view.study.view.show_title ? ""
                           : figure.title.empty()      ? subject
                                                       : figure.title + ": " + subject;
        run.figure.legend_place = figure.legend_place;
        AnimationClip clip{.frame_seconds = 0.08};
        const bool shows_fit = may_show(replay);
        for (const std::size_t k : evenly_chosen(run.frames.size())) {
            clip.frames.push_back(run.at_frame(k));
            if (!shows_fit) clip.frames.back().panels.pop_back();
        }
        return clip;
    }

    /// Whether the view's fit may be in an exported animation. Rows of the user's file are private unless the study
    /// allows them.
    [[nodiscard]] bool may_show(const InspectorView& inspector) const {
        const Problem& problem = view.results.spec(at_cursor()).problem();
        return view.study.view.animation.data_rows || !shows_data_rows(inspector, problem);
    }

    [[nodiscard]] RunRequest request_for(const Cell& cell) const {
        return {view.results.spec(cell), view.study.seed, run_number, curve.stroke.colour};
    }

    [[nodiscard]] const Cell& at_cursor() const { return *cell_at_cursor(view.study, curve.cells); }

    /// Gives the fit in every frame the widest of their ranges, and the same legend, so that nothing jumps.
    static void unify_fit_axes(AnimationClip& clip) {
        std::optional<Panel> widest;
        for (const Figure& frame : clip.frames) {
            const Panel& fit = frame.panels.back();
            if (fit.marks.empty()) continue;
            if (!widest) widest = fit;
            widest->x.widen_to(fit.x);
            widest->y.widen_to(fit.y);
        }
        if (!widest) return;
        for (Mark& mark : widest->marks) mark.points.clear();
        for (Figure& frame : clip.frames) {
            Panel& fit = frame.panels.back();
            if (!fit.marks.empty() && !fit.x.measures_same_as(widest->x)) continue;
            std::tie(fit.x, fit.y) = std::pair(widest->x, widest->y);
            for (Annotation& words : fit.annotations) words.at = {fit.x.value_at(0.5), fit.y.value_at(0.5)};
            if (fit.marks.empty()) fit.marks = widest->marks;
        }
    }
};

}  // namespace

std::optional<std::size_t> animated_curve(const Study& study) {
    const auto wanted = static_cast<std::size_t>(study.view.animation.curve);
    if (wanted < study.curves.size() && !study.curves[wanted].hidden) return wanted;
    const auto first = std::ranges::find(study.curves, false, &Curve::hidden);
    return first == study.curves.end() ? std::nullopt : std::optional<std::size_t>(first - study.curves.begin());
}

const InspectorView* replay_of(const Study& study, std::size_t curve) {
    const std::string& key = study.view.animation.replay;
    if (key.empty() && !study.sweeps.empty()) return nullptr;
    const FitSpec spec = study.spec(curve, {});
    std::vector<Choice> replays;
    for (const InspectorView& view : inspector_views()) {
        if (!view.replays) continue;
        replays.push_back({view.key, view.name, view.help});
        if (!key.empty() && view.key != key) continue;
        const std::string reason = view.why_not(spec);
        if (reason.empty()) return &view;
        if (!key.empty()) throw InputError("there is nothing to replay. " + reason);
    }
    if (!key.empty()) refuse_choice(replays, key, "an animation's replay");
    return nullptr;
}

bool has_motion(const Study& study) {
    const auto curve = animated_curve(study);
    return curve && (replay_of(study, *curve) != nullptr || !study.sweeps.empty());
}

AnimationClip make_animation(const Study& study, const Results& results, const Figure& whole,
                             const std::stop_token& stop, const std::function<void(double)>& progress) {
    const Figure figure = study.view.animation.data_rows ? whole : without_data_rows(whole);
    const Study marked = typeset_study(study).study;
    const SweepView view(marked, results);
    const auto index = animated_curve(study);
    const CurveView* curve = index ? view.curve(static_cast<int>(*index)) : nullptr;
    if (curve == nullptr || curve->cells.empty()) return {.frames = {figure}};
    const AnimationBuilder builder{view, *curve, stop, progress};
    const InspectorView* replay = replay_of(study, curve->index);
    return replay != nullptr ? builder.of_training(*replay, figure) : builder.along_sweep(figure);
}

}  // namespace descent
