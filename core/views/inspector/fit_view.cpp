// The inspector's first view: the fit with its errors in the title, and samples that the user can move.
#include <fmt/format.h>

#include <cmath>

#include "core/base/text/spelling.hpp"
#include "core/plot/figure/axes.hpp"
#include "core/plot/panels/figure_notes.hpp"
#include "core/quantities/quantities.hpp"
#include "core/views/inspector/decision_map.hpp"
#include "core/views/inspector/fit_panel.hpp"

namespace descent {
namespace {

Figure fit_figure(const InspectedFit& run) {
    const Metrics& found = run.fit.metrics;
    Panel panel = fit_panel(run);
    if (metric::main_error(run.problem()) == metric::test_error) {
        panel.title = fmt::format("Misclassified: {:.3g}% of test samples, {:.3g}% in training",
                                  100 * found[metric::test_error], 100 * found[metric::train_error]);
    } else {
        panel.title = fmt::format("Test error {}, training error {}", short_number(found[metric::test_mse]),
                                  short_number(training_error(run)));
        if (above_test_by_noise(run.spec.problem(), training_error(run), found[metric::test_mse]))
            panel.title += " (on noisy labels)";
        if (const double wrong = found[metric::test_error]; !std::isnan(wrong))
            panel.title += fmt::format(", {:.3g}% misclassified", 100 * wrong);
    }
    if (const double m = found[metric::correlation]; !std::isnan(m)) panel.title += fmt::format(", |m| = {:.4f}", m);
    for (const Quantity& metric : metrics()) {
        if (const auto* chosen = metric.as<Chosen>(); chosen && !std::isnan(found[metric]))
            panel.title += fmt::format(", {} {:.3g}", lower_case(setting_named(chosen->setting).name), found[metric]);
    }
    Figure figure{.panels = {panel}};
    if (has_decision_map(run.problem()) && run.problem().n > most_classified_samples &&
        run.spec.learner().trains_on_samples)
        figure.notes = {first_samples_note(most_classified_samples)};
    return figure;
}

/// What the axes of `fit_panel` show, if that tells where a sample lies.
std::optional<SampleHandles::Axes> axes_of_samples(const InspectedFit& run) {
    using Axes = SampleHandles::Axes;
    if (has_decision_map(run.problem())) return Axes::plane;
    if (run.task().classes() == 0 && shows_direction(run)) return std::nullopt;
    if (run.problem().d() == 1) return Axes::input;
    return run.problem().on_circle() && !run.task().test_shift().moves() ? std::optional(Axes::angle) : std::nullopt;
}

RunView fit_with_handles(const InspectedFit& run) {
    RunView view{fit_figure(run)};
    const auto axes = axes_of_samples(run);
    view.why_no_handles =
        axes ? SampleHandles::why_not(run)
             : "Samples can be moved only if the plot shows all inputs: one input, or two in classification.";
    if (axes && view.why_no_handles.empty()) view.handles.emplace(run, *axes);
    return view;
}

}  // namespace

InspectorView fit_view() {
    return {
        .key = "fit",
        .name = "Fit",
        .help = "The truth, the samples and what was learned. For classes, the decision map or the confusion matrix.",
        .draws_fit = true,
        .show = viewing_finished_fit(fit_with_handles)};
}

}  // namespace descent
