// The fits of many runs over each other. Their spread is the variance, and the gap from their mean to the truth the
// bias.
#include <fmt/format.h>

#include <numbers>

#include "core/plot/figure/axes.hpp"
#include "core/views/inspector/fit_panel.hpp"

namespace descent {
namespace {

constexpr int overlaid_runs = 20;

std::string why_no_many_fits(const FitSpec& spec) {
    const Problem& problem = spec.problem();
    const bool drawable = problem.space() != nullptr && (problem.d() == 1 || problem.on_circle());
    if (!drawable || problem.task->classes() > 0 || (problem.on_sphere() && problem.task->test_shift().moves()))
        return needs_one_input;
    return {};
}

RunView show_many_fits(const RunRequest& request, const std::stop_token& stop, const Publish& publish) {
    const Problem& problem = request.spec.problem();
    const Axis axis = problem.on_circle() ? Axis{"θ", false, -std::numbers::pi, std::numbers::pi} : input_axis(problem);
    const Vector at = Vector::LinSpaced(361, axis.low, axis.high);
    const Points x = problem.on_circle() ? on_circle(at) : Points(at);

    RunView view;
    Mark fits{.kind = Mark::Kind::line, .stroke = {request.colour, 0, 0.5, 0.55}, .label = "One fit"};
    const std::string mean_colour = series_stroke(request.colour == series_stroke(1).colour ? 0 : 1).colour;
    Vector sum = Vector::Zero(at.size());
    std::vector<std::string> failures;
    for (int run = 0, count = 0; run < overlaid_runs; ++run) {
        Trial trial(request.seed, run, stop);
        if (const Row row = trial.fit(request.spec, {}); row.status != Status::ok) {
            failures.push_back(failure_note(row));
            continue;
        }
        const InspectedFit inspected{request.spec, trial, *trial.data(), *trial.last_fit(), request.colour};
        if (inspected.fit.own_truth)
            return RunView::saying("The runs cannot be compared here, because each has a different truth.");
        const Vector learned = inspected.fit.predict(x);
        sum += learned;
        ++count;
        for (Index k = 0; k < at.size(); ++k) fits.points.push_back({at[k], learned[k]});
        fits.points.push_back({NAN, NAN});

        const Mark truth = mark_of(Mark::Kind::line, {ink, 1, 1}, "Truth", at, true_values(inspected, x));
        const Mark mean = mark_of(Mark::Kind::line, {mean_colour, 0, 1.5}, "Mean of the fits", at, sum / count);
        Panel panel{.x = axis, .y = {"y"}, .marks = {fits, mean, truth}};
        panel.title = fmt::format("The fits of {} runs", count);
        // The range does not follow the fits, so that it stands still while the model changes.
        std::vector<double> heights = heights_of({truth});
        const double noise = std::sqrt(problem.noise_variance());
        const auto [least, most] = std::ranges::minmax(heights);
        heights = {least - noise, most + noise};
        for (const NumberRows::Row& own : problem.samples.rows()) heights.push_back(own.back());
        span_axis(panel.y, heights, 0.4);
        view.figure.panels = {std::move(panel)};
        if (publish) publish(view);
    }
    if (view.figure.panels.empty()) return RunView::saying(failures.front());
    if (!failures.empty())
        view.figure.notes = {fmt::format("{} of {} runs diverged or failed.", failures.size(), overlaid_runs)};
    if (!problem.samples.empty())
        view.figure.notes.emplace_back("The samples are fixed, so the runs differ only in any random weights.");
    return view;
}

}  // namespace

InspectorView many_fits_view() {
    return {
        .key = "many_fits",
        .name = "Many fits",
        .help =
            "The fits of 20 runs. Their spread is the variance; the gap between their mean and the truth is the bias.",
        .why_not = why_no_many_fits,
        .shows_many_runs = true,
        .show = show_many_fits};
}

}  // namespace descent
