// The population loss against the correlation, with the run's path on it.
#include "core/learning/learner.hpp"
#include "core/plot/figure/axes.hpp"
#include "core/views/inspector/refit.hpp"

namespace descent {
namespace {

std::string why_no_landscape(const FitSpec& spec) {
    return spec.learner().has_landscape(spec.problem()) ? "" : Landscape::needs;
}

RunView show_landscape(const RunRequest& request, const std::stop_token& stop, const Publish& /*publish*/) {
    const FitSpec descent = descent_only(request, stop);
    constexpr int grid = 201;
    std::vector<double> m = to_list(Vector::LinSpaced(grid, -1, 1));
    const std::string ending = follow_descent(request, descent, stop, [&](int /*step*/, const InspectedFit& run) {
        m.push_back(run.fit.internals.direction[0]);
    });
    const Landscape landscape =
        descent.learner().shared_direction->landscape(descent.problem(), {request.seed, request.run}, m, stop);
    Mark ideal{.stroke = {muted, 1, 0.7}, .label = "Ideal limit"};
    Mark own{.stroke = {ink, 0, 0.7}, .label = "This run's features"};
    Mark path{.kind = Mark::Kind::dots, .stroke = {request.colour, 0, 1.3, 0.6}, .label = "The run's path"};
    for (std::size_t k = 0; k < m.size(); ++k) {
        (k < grid ? own : path).points.push_back({m[k], landscape.own[k]});
        if (k < grid) ideal.points.push_back({m[k], landscape.ideal[k]});
    }
    Panel panel{.x = {"Correlation m", false, -1.03, 1.03}, .y = {"Loss L̄(m)"}, .marks = {ideal, own, path}};
    if (!path.points.empty()) {
        panel.marks.push_back({Mark::Kind::dots, {ink, 0, 1.5, 1, Symbol::circle}, {path.points.front()}, {}, "Start"});
        panel.marks.push_back({Mark::Kind::dots, {ink, 0, 1.5, 1, Symbol::square}, {path.points.back()}, {}, "End"});
    }
    fit_y_axis(panel);
    panel.y.low -= 0.05 * panel.y.high;
    return {{.panels = {panel}, .notes = ending.empty() ? std::vector<std::string>{} : std::vector{ending}}};
}

}  // namespace

InspectorView landscape_view() {
    return {.key = "landscape",
            .name = "Landscape",
            .help = "The population loss against the correlation m with the true direction, and this run's path on it.",
            .why_not = why_no_landscape,
            .shows_one_member = true,
            .show = show_landscape};
}

}  // namespace descent
