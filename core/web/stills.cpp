#include "core/web/stills.hpp"

#include "core/plot/panels/shown_fits.hpp"
#include "core/plot/panels/sweep_view.hpp"
#include "core/views/inspector/animation.hpp"
#include "core/views/inspector/chosen_views.hpp"
#include "core/views/inspector/run_view.hpp"
#include "core/web/picture.hpp"

namespace descent {

StepState start_of_study(const Study& study) {
    StepState start{.study = study, .inspector = inspector_views().front().key};
    if (const auto curve = animated_curve(study)) {
        start.curve = static_cast<int>(*curve);
        if (const InspectorView* replay = replay_of(study, *curve)) start.inspector = replay->key;
    }
    if (study.view.animation.run > 0) start.run = std::min(study.view.animation.run, study.runs - 1);
    return start;
}

Stills stills_of(const PageStep& step, const Study& study, const Results& results, Figure plot, bool shows_rows,
                 const std::stop_token& stop) {
    const StepState& start = step.start;
    Stills stills{shows_rows ? std::move(plot) : without_data_rows(std::move(plot))};
    const Cell* cell = cell_at_cursor(study, results.plan->cells_of(start.curve));
    if (cell == nullptr) return stills;
    const SweepView sweep(study, results);
    for (Panel& panel : stills.plot->panels) {
        if (!start.concealed) add_cursor(panel, sweep, *cell);
    }
    if (start.inspector.empty() || !results.plan->units[cell->unit].why_not_applicable.empty()) return stills;
    const InspectorView& view = inspector_view_named(start.inspector);
    const RunRequest request =
        request_for(study, results.plan, *cell, start.run.value_or(typical_run(results).value_or(0)));
    if (view.page != InspectorView::Page::figure || (!shows_rows && shows_data_rows(view, request.spec.problem())))
        return stills;
    stills.fit = view_for_page(view_run(request, view, stop), SIZE_MAX, step.shows_plot ? half_width : whole_width);
    return stills;
}

Figure for_readers(Figure figure) {
    figure.author_notes.clear();
    return figure;
}

}  // namespace descent
