#include "core/views/inspector/refit.hpp"

#include <algorithm>

#include "core/learning/losses/loss.hpp"
#include "core/study/study.hpp"
#include "core/tasks/formula/ground_truth.hpp"

namespace descent {

std::string failure_note(const Row& row) {
    const std::string what(row.status == Status::not_applicable ? "does not apply"
                                                                : status_names[static_cast<int>(row.status)]);
    return "This run " + what + ": " + row.message + ".";
}

std::string first_samples_note(Index count) {
    return "The first " + std::to_string(count) + " samples are shown.";
}

Vector true_values(const InspectedFit& run, const Points& x) {
    return run.fit.own_truth ? run.fit.own_truth(x) : (*run.problem().truth())(x);
}

Axis test_range(const Problem& problem, double reach, int coordinate) {
    const auto [shift, scale] = problem.task->test_shift();
    const double centre = coordinate == 0 ? shift : 0;
    return {.low = centre - scale * reach, .high = centre + scale * reach};
}

ShowRun drawing_finished_fit(Figure (*draw)(const InspectedFit&), Extras extras) {
    return viewing_finished_fit([draw](const InspectedFit& run) { return RunView{draw(run)}; }, std::move(extras));
}

ShowRun viewing_finished_fit(std::function<RunView(const InspectedFit&)> view, Extras extras) {
    extras.insert(work::internals);
    return [view = std::move(view), extras](const RunRequest& request, const std::stop_token& stop,
                                            const Publish& /*publish*/) -> RunView {
        Trial trial(request.seed, request.run, stop);
        const Row row = trial.fit(request.spec, extras);
        if (row.status != Status::ok) return RunView::saying(failure_note(row));
        return view({request.spec, trial, *trial.data(), *trial.last_fit(), request.colour});
    };
}

FitSpec descent_only(const RunRequest& request, const std::stop_token& stop) {
    const FitSpec descent = request.spec.with(request.spec.learner().while_training);
    Overrides values = descent.candidates().front();
    const Metrics found =
        values.empty() ? Metrics{} : Trial(request.seed, request.run, stop).fit(request.spec, {}).metrics;
    for (auto& [key, value] : values) {
        if (const double chosen = found[metric::chosen(key)]; !std::isnan(chosen)) value = chosen;
    }
    // Fix the length of the step-size schedule, so that a fit with fewer steps is the start of the whole training.
    const FitSpec chosen = descent.with(values);
    const std::optional<int> end = chosen.learner().step_rule.schedule_end;
    return end ? chosen.with({{"schedule_steps", 1.0 * *end}}) : chosen;
}

Axis step_axis(const Learner& learner) {
    return {"Step", true, 0.9, 1.1 * std::max(10, learner.steps.value()), true};
}

std::string follow_descent(const RunRequest& request, const FitSpec& descent, const std::stop_token& stop,
                           const VisitStep& visit, int visits) {
    const double last = descent.learner().steps.value_or(0);
    std::vector<double> grid;
    if (last > 0) grid = Sweep{.over = "steps", .from = 1, .to = last, .points = visits}.grid();
    grid.insert(grid.begin(), 0);
    // If the model does not list `steps` as shared, its solver cannot continue, and each visit trains from the start.
    const bool resumes = std::ranges::count(descent.model().shared_settings, "steps") > 0;
    const Extras extras =
        descent.learner().loss->quadratic ? Extras{work::internals} : Extras{work::internals, work::losses};
    std::optional<Trial> trial;
    for (const double step : grid) {
        if (!trial || !resumes) trial.emplace(request.seed, request.run, stop);
        const FitSpec spec = descent.with({{"steps", step}});
        const Row row = trial->fit(spec, extras);
        if (row.status != Status::ok) return failure_note(row);
        visit(static_cast<int>(step), {spec, *trial, *trial->data(), *trial->last_fit(), request.colour});
    }
    return {};
}

void replay_descent(RunView& view, const RunRequest& request, const FitSpec& descent, const std::stop_token& stop,
                    const Publish& publish, const VisitStep& visit, int visits) {
    const auto visit_and_publish = [&](int step, const InspectedFit& run) {
        visit(step, run);
        if (publish) publish(view);
    };
    if (const std::string ending = follow_descent(request, descent, stop, visit_and_publish, visits); !ending.empty())
        view.figure.notes.push_back(ending);
}

}  // namespace descent
