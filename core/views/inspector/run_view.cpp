#include "core/views/inspector/run_view.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "core/base/parts.hpp"
#include "core/base/system/machine.hpp"
#include "core/plot/panels/sweep_view.hpp"
#include "core/run/memory.hpp"
#include "core/tasks/data/data_task.hpp"
#include "core/views/inspector/fit_panel.hpp"

namespace descent {

namespace {

SweepOfRun sweep_through(const Study& study, const Plan& plan, const Cell& own) {
    constexpr std::size_t most_points = 100;
    std::vector<const Cell*> cells;
    std::vector<double> values;
    for (const Cell& cell : plan.cells_of(own.curve)) {
        if (study.sweeps.size() > 1 && cell.at[1] != own.at[1]) continue;
        cells.push_back(&cell);
        values.push_back(cell.at[0]);
    }
    std::vector<int> group_of(plan.units.size());
    for (int group = 0; group < std::ssize(plan.groups); ++group) {
        for (const int unit : plan.groups[group].units) group_of[unit] = group;
    }
    SweepOfRun out{setting_axis(study, study.sweeps[0], {}, values)};
    const std::size_t stride = (cells.size() - 1) / most_points + 1;
    for (std::size_t k = 0; k < cells.size(); ++k) {
        const Cell& cell = *cells[k];
        if (cell.at[0] == own.at[0]) out.own = out.points.size();
        if (cell.at[0] == own.at[0] || (k % stride == 0 && plan.units[cell.unit].why_not_applicable.empty()))
            out.points.push_back({cell.at[0], plan.units[cell.unit].spec, group_of[cell.unit]});
    }
    return out;
}

}  // namespace

RunRequest request_for(const Study& study, const std::shared_ptr<const Plan>& plan, const Cell& cell, int run) {
    RunRequest out{plan->units[cell.unit].spec, study.seed, run, curve_strokes(study)[cell.curve].colour};
    if (!study.sweeps.empty()) out.sweep = [=] { return sweep_through(study, *plan, cell); };
    return out;
}

const std::vector<InspectorView>& inspector_views() {
    // clang-format off
    static const std::vector<InspectorView> list = {
        DESCENT_PART(InspectorView, fit_view),
        DESCENT_PART(InspectorView, many_fits_view),
        DESCENT_PART(InspectorView, map_view),
        DESCENT_PART(InspectorView, confusion_view),
        DESCENT_PART(InspectorView, mistakes_view),
        DESCENT_PART(InspectorView, spectrum_view),
        DESCENT_PART(InspectorView, training_view),
        DESCENT_PART(InspectorView, neurons_view),
        DESCENT_PART(InspectorView, diagram_view),
        DESCENT_PART(InspectorView, tangent_kernel_view),
        DESCENT_PART(InspectorView, frequencies_view),
        DESCENT_PART(InspectorView, coefficients_view),
        DESCENT_PART(InspectorView, conditioning_view),
        DESCENT_PART(InspectorView, landscape_view),
        DESCENT_PART(InspectorView, numbers_view),
        DESCENT_PART(InspectorView, bounds_view),
    };
    // clang-format on
    return list;
}

const InspectorView& inspector_view_named(std::string_view key) {
    return part_named<InspectorView>(inspector_views(), key, "inspector");
}

bool applies_to(const InspectorView& view, const PlannedFit& unit) {
    return view.why_not == nullptr || (unit.has_task && view.why_not(unit.spec).empty());
}

std::string sweep_key(const InspectorView& view, const Plan& plan, int curve) {
    std::string key;
    if (!view.follows_sweep) return key;
    for (const Cell& cell : plan.cells_of(curve)) key += plan.units[cell.unit].key;
    return key;
}

std::string refit_key(const InspectorView& view, const RunRequest& request, const std::string& along) {
    return fmt::format("{} {} {} {} {} {}", view.key, request.colour, request.seed, request.run,
                       request.spec.signature(), along);
}

bool offers_view(const InspectorView& view, const PlannedFit& unit) {
    return applies_to(view, unit) && (view.repeats_first == nullptr || !view.repeats_first(unit.spec));
}

bool shows_data_rows(const InspectorView& view, const Problem& problem) {
    return files_of(*problem.task) != nullptr && (view.shows_samples || (view.draws_fit && fit_shows_samples(problem)));
}

Figure RunView::at_frame(std::size_t frame, bool large) const {
    Figure out = figure;
    if (frame >= frames.size()) return out;
    const auto& [step, fit] = frames[frame];
    for (Panel& panel : out.panels)
        panel.marks.push_back({Mark::Kind::vertical, {ink, 0, 0.5}, {{static_cast<double>(step), 0}}});
    Panel& shown = out.panels.emplace_back(fit);
    const Panel& last = frames.back().second;
    shown.x.low = last.x.low;
    shown.x.high = last.x.high;
    shown.y = last.y;
    if (shown.heat && shown.heat->shading) shown.heat->scale = last.heat.value().scale;
    if (!large) return out;
    std::rotate(out.panels.begin(), out.panels.end() - 1, out.panels.end());
    for (Panel& panel : std::span(out.panels).subspan(1)) std::tie(panel.row, panel.inset) = std::pair(1, true);
    return out;
}

RunView view_run(const RunRequest& request, const InspectorView& view, const std::stop_token& stop,
                 const Publish& publish) {
    try {
        if (const std::string absence = request.spec.problem().task->absence(); !absence.empty())
            return RunView::saying(absence);
        if (view.page == InspectorView::Page::figure) require_memory(request.spec, memory_budget());
        const std::string why_not = view.why_not != nullptr ? view.why_not(request.spec) : "";
        if (!why_not.empty()) return RunView::saying(why_not);
        RunView shown = view.show(request, stop, publish);
        if (view.shows_one_member && request.spec.members() > 1)
            shown.figure.notes.push_back(
                fmt::format("This is the first of the ensemble's {} fits.", request.spec.members()));
        return shown;
    } catch (const std::runtime_error& error) {
        return RunView::saying(error.what());
    }
}

}  // namespace descent
