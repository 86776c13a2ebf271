#include "core/plot/panels/figure_notes.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace descent {
namespace {

void note_values_beyond_bars(Figure& figure) {
    for (const bool above : {true, false}) {
        const auto has_some = [&](const Panel& panel) { return !panel.tiles_beyond(above).empty(); };
        if (std::ranges::none_of(figure.panels, has_some)) continue;
        figure.notes.push_back(
            fmt::format("A triangle that points {} marks a value {} the colour bar's range: widen the range to see it.",
                        above ? "up" : "down", above ? "above" : "below"));
    }
}

void note_noisy_training_error(const SweepView& view, Figure& figure) {
    const std::vector<const Quantity*> plotted = view.study.plotted();
    if (std::ranges::count(plotted, &metric::train_mse) == 0 || std::ranges::count(plotted, &metric::test_mse) == 0)
        return;
    const auto has_such_a_point = [&](const CurveView& curve) {
        return std::ranges::any_of(curve.cells, [&](const Cell& cell) {
            return above_test_by_noise(view.results.spec(cell).problem(), view.summary(cell, metric::train_mse).centre,
                                       view.summary(cell, metric::test_mse).centre);
        });
    };
    if (std::ranges::any_of(view.curves, has_such_a_point))
        figure.author_notes.emplace_back(
            "Training error can lie above test error: only the training labels are noisy.");
}

void note_noisy_left_out_error(const SweepView& view, Figure& figure) {
    const std::vector<const Quantity*> plotted = view.study.plotted();
    const auto is_noisy = [&](const CurveView& curve) {
        return !curve.cells.empty() && view.results.spec(curve.cells.back()).problem().noise > 0;
    };
    if (std::ranges::count(plotted, &metric::loo_mse) > 0 && std::ranges::count(plotted, &metric::test_mse) > 0 &&
        std::ranges::any_of(view.curves, is_noisy))
        figure.author_notes.emplace_back(
            "The leave-one-out error uses noisy labels, so it exceeds the test error by the noise variance σ².");
}

void note_own_samples(const SweepView& view, Figure& figure) {
    const auto has_them = [&](const CurveView& curve) {
        return !view.study.resolved(curve.index).own_samples().empty();
    };
    if (view.study.runs > 1 && std::ranges::any_of(view.curves, has_them))
        figure.notes.emplace_back(
            "The samples are fixed, so runs differ only in their test points and any random weights.");
}

void note_missing_rows(const Study& study, Figure& figure) {
    if (study.view.facet.empty()) return;
    const std::vector<Facet> rows = facets_of(study);
    if (rows.front().title.empty()) {
        return figure.author_notes.push_back(
            fmt::format("The figure cannot be split into rows by {}: {}.", study.view.facet,
                        study.sweeps_over(study.view.facet) ? "it is swept" : "no curve uses that setting"));
    }
    for (const auto& row : study.view.extra_rows) {
        Study without = study;
        std::erase(without.view.extra_rows, row);
        if (facets_of(without).size() == rows.size())
            figure.author_notes.push_back(
                fmt::format("No curve has {} = {}, so that row is left out.", row.first, value_text(row.second)));
    }
}

}  // namespace

void note_curves_off_the_axis(const SweepView& view, Figure& figure) {
    const Study& study = view.study;
    for (const CurveView& curve : view.curves) {
        if (curve.cells.empty() || study.sweeps.size() != 1) continue;
        const double first = view.x_of(curve.cells.front());
        const std::string reason =
            std::isinf(first) ? "it has infinitely many parameters, so it cannot be drawn on this x axis"
            : curve.cells.size() > 1 && first == view.x_of(curve.cells.back())
                ? "x does not change with " + study.sweeps[0].over + ", so all its points have the same x"
                : "";
        if (!reason.empty()) figure.notes.push_back(curve.label + ": " + reason + ". Plot it against the swept value.");
    }
}

void add_explanations(const SweepView& view, Figure& figure) {
    note_values_beyond_bars(figure);
    note_noisy_training_error(view, figure);
    note_noisy_left_out_error(view, figure);
    note_own_samples(view, figure);
    note_missing_rows(view.study, figure);
}

bool above_test_by_noise(const Problem& problem, double training, double test) {
    return training > 1.1 * test && problem.noise > 0;
}

}  // namespace descent
