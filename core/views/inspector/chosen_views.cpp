#include "core/views/inspector/chosen_views.hpp"

#include <algorithm>
#include <climits>

#include "core/base/text/spelling.hpp"

namespace descent {
namespace {

Figure only_words(const std::string& words) {
    return {.panels = {Panel::saying(words)}, .of_one_run = true};
}

/// The frame that is nearest to that step, or the last one.
std::size_t frame_at(const RunView& run, std::optional<int> step) {
    const auto distance = [&](const auto& frame) { return std::abs(1.0 * frame.first - step.value_or(INT_MAX)); };
    return std::ranges::min_element(run.frames, {}, distance) - run.frames.begin();
}

}  // namespace

Figure small_view(const PlannedFit& unit, const RunRequest& request, const ShownFit& asked,
                  const std::stop_token& stop) {
    if (!unit.why_not_applicable.empty())
        return only_words("This curve does not apply here: " + unit.why_not_applicable + ".");
    const InspectorView& first = inspector_views().front();
    const auto view =
        std::ranges::find(inspector_views(), asked.view.empty() ? first.key : asked.view, &InspectorView::key);
    if (view == inspector_views().end() || view->page != InspectorView::Page::figure) {
        Figure out = only_words("Unknown view.");
        out.author_notes = {"A fit asks for the view " + in_quotes(asked.view) +
                            ", but the inspector has no plot with that name."};
        return out;
    }
    const RunView run = view_run(request, *view, stop);
    Figure figure = run.at_frame(frame_at(run, asked.at_step));
    if (figure.panels.empty()) return only_words(figure.notes.front());
    figure.of_one_run = !view->shows_many_runs;
    for (Panel& panel : figure.panels) {
        panel.follows_sweep = panel.shares_x = panel.shares_y = false;
        panel.has_data_rows = shows_data_rows(*view, request.spec.problem());
    }
    if (view->key == first.key) {
        // A small fit has no room for its errors, its kinks, or dots that are large enough to drag.
        Panel& fit = figure.panels.front();
        fit.title.clear();
        std::erase_if(fit.marks, [](const Mark& mark) { return mark.kind == Mark::Kind::rug; });
        for (Mark& mark : fit.marks) {
            if (mark.kind == Mark::Kind::dots) mark.stroke.width *= 0.75;
        }
    }
    return figure;
}

Figure without_data_rows(Figure figure) {
    for (Panel& panel : figure.panels) {
        if (!panel.has_data_rows) continue;
        Panel blank = Panel::saying("Left out, since it would reveal rows of the data file.");
        std::tie(blank.letter, blank.row, blank.inset, blank.plot, blank.study) =
            std::tie(panel.letter, panel.row, panel.inset, panel.plot, panel.study);
        panel = std::move(blank);
    }
    return figure;
}

FitPanels fit_panels(const Study& study, const Results& results, const FitPanels& known, const std::stop_token& stop) {
    FitPanels out;
    for (const ChosenFit& fit : chosen_fits(study, results)) {
        if (out.contains(fit.key)) continue;
        out[fit.key] = known.contains(fit.key)
                           ? known.at(fit.key)
                           : small_view(results.plan->units[fit.cell->unit],
                                        request_for(study, results.plan, *fit.cell, fit.run), fit.asked, stop);
    }
    for (std::size_t k = 0; k < results.below.size(); ++k)
        out.merge(fit_panels(study.below[k], results.below[k], known, stop));
    return out;
}

}  // namespace descent
