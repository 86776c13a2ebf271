#include "core/figure/run_views.hpp"

#include <fmt/core.h>

#include "core/figure/axes.hpp"
#include "core/figure/fit_panels.hpp"
#include "core/study/memory.hpp"
#include "core/study/study.hpp"
#include "core/theory/risks.hpp"

namespace descent {
namespace {

using Kind = Mark::Kind;

std::string trouble(const Row& row) {
    const char* what = row.status == Status::diverged ? "diverged"
                       : row.status == Status::failed ? "failed"
                                                      : "does not apply";
    return fmt::format("This run {}: {}.", what, row.message);
}

/// The descent that the run reports: the values that tuning chose, and no refit.
FitOptions plain_descent(const RunRequest& request, const std::stop_token& stop) {
    FitOptions options = request.options;
    IndexOptions& index = options.index;
    if (options.model == "single-index" && index.step_sizes.size() * index.ridges.size() > 1) {
        const Metrics chosen = Trial(request.seed, request.run, stop).fit(options, {}).metrics;
        if (!std::isnan(chosen[Metric::chosen_step_size])) index.step_sizes = {chosen[Metric::chosen_step_size]};
        if (!std::isnan(chosen[Metric::chosen_ridge])) index.ridges = {chosen[Metric::chosen_ridge]};
    }
    index.step_sizes.resize(1);
    index.ridges.resize(1);
    index.refit = Refit::off;
    return options;
}

/// Fits at rising step counts; the solver goes on from where it was. Returns why it ended early, if it did.
template <typename Visit>
std::string follow_descent(const RunRequest& request, FitOptions options, const std::stop_token& stop,
                           const Visit& visit) {
    const Sweep steps{
        .over = "steps", .from = 1, .to = std::max(1.0, static_cast<double>(options.steps)), .points = 70};
    std::vector<double> grid = options.steps > 0 ? steps.grid() : std::vector<double>{};
    grid.insert(grid.begin(), 0);
    Trial trial(request.seed, request.run, stop);
    for (const double step : grid) {
        options.steps = static_cast<int>(step);
        const Row row = trial.fit(options, {.arrays = true});
        if (row.status != Status::ok) return trouble(row);
        visit(trial, options, row.metrics);
    }
    return {};
}

RunView training_view(const RunRequest& request, const std::stop_token& stop,
                      const std::function<void(const RunView&)>& publish) {
    const FitOptions& options = request.options;
    const bool index = options.model == "single-index";
    if (!index && options.model != "network" && options.solver == Method::exact) {
        return {
            {.notes = {
                 "This model is solved in closed form, so there are no steps to watch. The network, the single-index "
                 "network and the NTK with solver gd or sgd are trained step by step."}}};
    }
    // The curve's own colour is kept for the learned function beside them.
    const Stroke progress = {request.colour == "#d55e00" ? "#0072b2" : "#d55e00"};
    const Axis steps = {"Step", true, 0.9, 1.1 * std::max(10, options.steps), true};
    RunView view{{.panels = {{.x = steps,
                              .y = {"Loss", true},
                              .marks = {{.stroke = progress, .label = "Test error"},
                                        {.stroke = {ink, 3, 0.8}, .label = "Training error"}}}}}};
    std::vector<Panel>& panels = view.figure.panels;
    if (index) {
        panels.push_back({.x = steps, .y = {"|m|", false, -0.03, 1.06}, .marks = {{.stroke = progress}}});
        for (Panel& panel : panels) {
            if (options.index.known_link || options.index.warmup == 0) break;
            panel.marks.push_back({Kind::vertical,
                                   {muted, 2, 0.7},
                                   {{static_cast<double>(options.index.warmup), 0}},
                                   {},
                                   "End of warm-up"});
        }
    }
    const std::string ending =
        follow_descent(request, plain_descent(request, stop), stop,
                       [&](const Trial& trial, const FitOptions& now, const Metrics& metrics) {
                           view.frames.emplace_back(now.steps, fit_panel(trial, now, request.colour));
                           if (now.steps == 0) return;
                           const double step = now.steps;
                           panels[0].marks[0].points.push_back({step, metrics[Metric::test_mse]});
                           panels[0].marks[1].points.push_back({step, metrics[Metric::train_mse]});
                           if (index) panels[1].marks[0].points.push_back({step, metrics[Metric::correlation]});
                           fit_y_axis(panels[0]);
                           if (publish) publish(view);
                       });
    if (!ending.empty()) view.figure.notes.push_back(ending);
    return view;
}

Figure landscape_figure(const RunRequest& request, const std::stop_token& stop) {
    if (!has_landscape(request.options)) {
        return {
            .notes = {
                "The landscape needs the single-index network with p ≤ 2000, Gaussian inputs and a truth in u alone."}};
    }
    const FitOptions options = plain_descent(request, stop);
    constexpr int grid = 201;
    std::vector<double> m = to_list(Vector::LinSpaced(grid, -1, 1));
    const std::string ending =
        follow_descent(request, options, stop, [&](const Trial& trial, const FitOptions&, const Metrics&) {
            m.push_back(trial.last_fit()->arrays.at("direction").values(0, 1));
        });
    const Landscape landscape = population_landscape(options, request.seed, request.run, m, stop);
    Mark ideal{.stroke = {muted, 1, 0.7}, .label = "Ideal limit"};
    Mark own{.stroke = {ink, 0, 0.7}, .label = "This run's features"};
    Mark path{.kind = Kind::dots, .stroke = {request.colour, 0, 1.3, 0.6}, .label = "The run's path"};
    for (std::size_t k = 0; k < m.size(); ++k) {
        (k < grid ? own : path).points.push_back({m[k], landscape.own[k]});
        if (k < grid) ideal.points.push_back({m[k], landscape.ideal[k]});
    }
    Panel panel{.x = {"Correlation m", false, -1.03, 1.03}, .y = {"Loss L̄(m)"}, .marks = {ideal, own, path}};
    if (!path.points.empty()) {
        panel.marks.push_back({Kind::dots, {"#009e73", 0, 2.2}, {path.points.front()}, {}, "Start"});
        panel.marks.push_back({Kind::dots, {"#d55e00", 0, 2.2}, {path.points.back()}, {}, "End"});
    }
    fit_y_axis(panel);
    panel.y.low -= 0.05 * panel.y.high;
    return {.panels = {panel}, .notes = ending.empty() ? std::vector<std::string>{} : std::vector{ending}};
}

Figure finished_figure(const RunRequest& request, Aspect aspect, const std::stop_token& stop) {
    Trial trial(request.seed, request.run, stop);
    const Row row = trial.fit(request.options, {.arrays = true, .singular_values = aspect == Aspect::conditioning});
    if (row.status != Status::ok) return {.notes = {trouble(row)}};
    if (aspect == Aspect::spectrum) return spectrum_figure(trial, request.options, request.colour);
    if (aspect == Aspect::conditioning) return conditioning_figure(trial, request.options, request.colour);
    Panel panel = fit_panel(trial, request.options, request.colour);
    panel.title = fmt::format("Test error {}, training error {}", short_number(row.metrics[Metric::test_mse]),
                              short_number(row.metrics[Metric::train_mse]));
    if (!std::isnan(row.metrics[Metric::correlation]))
        panel.title += fmt::format(", |m| = {:.4f}", row.metrics[Metric::correlation]);
    for (std::size_t k = first_chosen; k < metric_names.size(); ++k) {
        if (!std::isnan(row.metrics.values[k]))
            panel.title += fmt::format(", {} = {:.3g}", metric_names[k], row.metrics.values[k]);
    }
    return {.panels = {panel}};
}

}  // namespace

Figure RunView::at_frame(std::size_t frame) const {
    Figure out = figure;
    if (frame >= frames.size()) return out;
    const auto& [step, fit] = frames[frame];
    for (Panel& panel : out.panels)
        panel.marks.push_back({Kind::vertical, {ink, 0, 0.5}, {{static_cast<double>(step), 0}}});
    Panel& shown = out.panels.emplace_back(fit);
    shown.x.label = fmt::format("The fit at step {}", step);
    shown.y = frames.back().second.y;
    for (Mark& mark : shown.marks) {
        if (mark.label != "Learned" && mark.label != "Truth") mark.label.clear();
    }
    return out;
}

RunView view_run(const RunRequest& request, Aspect aspect, const std::stop_token& stop,
                 const std::function<void(const RunView&)>& publish) {
    try {
        require_memory(request.options, memory_budget());
        if (aspect == Aspect::training) return training_view(request, stop, publish);
        return {aspect == Aspect::landscape ? landscape_figure(request, stop) : finished_figure(request, aspect, stop)};
    } catch (const std::runtime_error& error) {
        return {{.notes = {error.what()}}};
    }
}

}  // namespace descent
