// The losses against the step, with a replay of the fit.
#include <algorithm>

#include "core/base/text/spelling.hpp"
#include "core/learning/losses/loss.hpp"
#include "core/plot/figure/axes.hpp"
#include "core/views/inspector/fit_panel.hpp"

namespace descent {
namespace {

std::string why_no_training(const FitSpec& spec) {
    if (spec.learner().steps) return {};
    std::vector<std::string> always;
    std::vector<std::string> on_request;
    for (const Model& model : models()) {
        const Overrides choice = {{"model", model.key}};
        if (!model.when_trained.empty() && std::ranges::count(on_request, model.when_trained) == 0)
            (Resolved({&choice}).learner().steps ? always : on_request).push_back(model.when_trained);
    }
    always.insert(always.end(), on_request.begin(), on_request.end());
    return std::string(needs_steps) + " " + capitalised(listed(always)) + " are trained step by step.";
}

RunView show_training(const RunRequest& request, const std::stop_token& stop, const Publish& publish) {
    const Learner& learner = request.spec.learner();
    // Dashed, because the learned function in the next panel is solid in the same colour.
    const Stroke progress = {request.colour, 4};
    const Axis steps = step_axis(learner);
    const bool squared = learner.loss->quadratic;
    const bool classes = metric::main_error(request.spec.problem()) == metric::test_error;
    Mark test{.stroke = progress, .label = classes ? "Test" : "Test error"};
    Mark train{.stroke = {ink, 3, 0.8}, .label = classes ? "Training" : "Training error"};
    Mark test_wrong{.stroke = test.stroke};
    Mark train_wrong{.stroke = train.stroke};
    Mark correlation{.stroke = progress};
    const auto figure_so_far = [&] {
        Figure figure{.panels = {{.x = steps, .y = {"Loss", true}, .marks = {test, train}}}};
        if (!test.points.empty()) fit_y_axis(figure.panels.front(), test.points.front().y / 10);
        add_floor(figure.panels.front().y, heights_of({train}));
        if (classes) {
            figure.panels.push_back({.x = steps, .y = {metric::test_error.name}, .marks = {test_wrong, train_wrong}});
            Axis& shares = figure.panels.back().y;
            fit_y_axis(figure.panels.back());
            shares.low = -0.04 * shares.high;
        } else if (request.spec.model().seeks_direction() && request.spec.values().has_truth() &&
                   (correlation.points.empty() || !std::isnan(correlation.points.front().y)))
            figure.panels.push_back({.x = steps, .y = {"|m|", false, -0.03, 1.06}, .marks = {correlation}});
        for (Panel& panel : figure.panels) {
            for (const auto& [step, label] : learner.milestones)
                panel.marks.push_back({Mark::Kind::vertical, {muted, 2, 0.7}, {{1.0 * step, 0}}, {}, label});
        }
        return figure;
    };
    RunView view{figure_so_far()};
    const auto visit = [&](int step, const InspectedFit& run) {
        Panel& frame = view.frames.emplace_back(step, fit_panel(run, Labelled::curves)).second;
        (frame.square ? frame.title : frame.x.label) = "The fit at step " + std::to_string(step);
        if (step == 0) return;
        const Metrics& found = run.fit.metrics;
        test.points.push_back({1.0 * step, found[squared ? metric::test_mse : metric::test_loss]});
        train.points.push_back({1.0 * step, squared ? training_error(run) : found[metric::train_loss]});
        test_wrong.points.push_back({1.0 * step, found[metric::test_error]});
        train_wrong.points.push_back({1.0 * step, found[metric::train_error]});
        correlation.points.push_back({1.0 * step, run.fit.metrics[metric::correlation]});
        view.figure = figure_so_far();
        if (publish) publish(view);
    };
    const std::string ending = follow_descent(request, descent_only(request, stop), stop, visit);
    for (const auto& [key, value] : learner.while_training) {
        if (request.spec.values().reads(key) && request.spec.values()[key] != value)
            view.figure.notes.push_back("This shows only the gradient descent, with " + key + " = " +
                                        value_text(value) + ", so its last fit differs from the one in the Fit tab.");
    }
    if (!ending.empty()) view.figure.notes.push_back(ending);
    return view;
}

}  // namespace

InspectorView training_view() {
    return {.key = "training",
            .name = "Training",
            .help = "The training and test loss at each step, with a replay of the fit.",
            .why_not = why_no_training,
            .replays = true,
            .draws_fit = true,
            .show = show_training};
}

}  // namespace descent
