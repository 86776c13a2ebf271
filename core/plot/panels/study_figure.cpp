#include "core/plot/panels/study_figure.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/plot/marks/overlay_marks.hpp"
#include "core/plot/marks/user_marks.hpp"
#include "core/plot/panels/curve_panels.hpp"
#include "core/plot/panels/figure_notes.hpp"
#include "core/plot/panels/heat_panel.hpp"
#include "core/plot/panels/stacked_figure.hpp"
#include "core/plot/panels/typeset_study.hpp"
#include "core/report/warnings.hpp"

namespace descent {
namespace {

constexpr std::size_t most_heat_maps = 9;
constexpr std::size_t most_facets = 12;

void add_plots(const SweepView& view, Figure& figure) {
    std::vector<SweepView> rows = view.rows();
    const auto note_limit = [&](std::size_t most, std::size_t count, const std::string& what) {
        if (count <= most) return;
        figure.notes.push_back(fmt::format("Only the first {} of {} {} are shown: hide some curves to see the others.",
                                           most, count, what));
    };
    note_limit(most_facets, rows.size(), "rows");
    while (rows.size() > most_facets) rows.pop_back();
    std::set<std::string> drawn;
    const std::vector<PlotView> plots = view.study.plots();
    std::size_t maps = 0;
    for (int plot = 0; plot < std::ssize(plots); ++plot) {
        const bool mapped =
            view.study.sweeps.size() > 1 && !view.curves.empty() && !plots[plot].shown().front()->has_own_axis();
        for (Panel& panel :
             mapped ? heat_panels(view, rows, plot, figure) : curve_panels(view, rows, plot, drawn, figure)) {
            if (!mapped || ++maps <= most_heat_maps) figure.panels.push_back(std::move(panel));
        }
    }
    note_limit(most_heat_maps, maps, "maps");
    std::ranges::stable_sort(figure.panels, {}, &Panel::row);
    note_missing_overlays(view, drawn, figure.author_notes);
}

/// a … z, and then aa, ab, …
std::string panel_letter(std::size_t number) {
    return (number < 26 ? "" : panel_letter(number / 26 - 1)) + static_cast<char>('a' + number % 26);
}

/// The figure without the studies below. If it is one of several, all its panels get letters, after `panels_above`
/// others.
Figure figure_of_one(const Study& given, const Results& results, const Theory& theory, const FitPanels& fits,
                     std::optional<std::size_t> panels_above) {
    const auto [study, faults] = typeset_study(given);
    const SweepView view(study, results, theory);
    Figure figure{.title = study.view.show_title ? study.title : "", .legend_place = study.view.legend};
    for (Warning& warning : warnings(study, results)) {
        if (!warning.curve || !study.curves[*warning.curve].hidden)
            (warning.for_readers ? figure.notes : figure.author_notes).push_back(std::move(warning.text));
    }
    note_curves_off_the_axis(view, figure);
    add_plots(view, figure);
    // Fits always get letters. The plots above them get letters only if they are in several rows.
    const std::size_t first_lettered = figure.rows() > 1 || panels_above ? 0 : figure.panels.size();
    const auto letter_of = [&](std::size_t k) { return panel_letter(panels_above.value_or(0) + k - first_lettered); };
    add_fits(figure, view, fits, letter_of);
    for (std::size_t k = first_lettered; k < figure.panels.size(); ++k) figure.panels[k].letter = letter_of(k);
    add_marks(figure, study);
    add_explanations(view, figure);
    figure.author_notes.insert(figure.author_notes.end(), view.theory.notes.begin(), view.theory.notes.end());
    if (results.plan && view.curves.empty())
        figure.notes.emplace_back(study.curves.empty() ? "The study has no curves." : "Every curve is hidden.");
    figure.author_notes.insert(figure.author_notes.end(), faults.begin(), faults.end());
    if (panels_above) title_first_row(figure);
    return figure;
}

}  // namespace

Figure study_figure(const Study& study, const Results& results, const Theory& theory, const FitPanels& fits) {
    if (study.below.empty()) return figure_of_one(study, results, theory, fits, std::nullopt);
    static const Results no_results;
    Figure figure = figure_of_one(study, results, theory, fits, 0);
    for (std::size_t k = 0; k < study.below.size(); ++k) {
        add_rows_below(figure,
                       figure_of_one(study.below[k], k < results.below.size() ? results.below[k] : no_results,
                                     k < theory.below.size() ? theory.below[k] : no_theory, fits, figure.panels.size()),
                       static_cast<int>(k) + 1);
    }
    return figure;
}

void keep_plot(Figure& figure, int plot) {
    std::erase_if(figure.panels,
                  [&](const Panel& panel) { return panel.study > 0 || (!panel.inset && panel.plot != plot); });
    std::map<std::string, std::string> letters;
    for (Panel& panel : figure.panels) {
        if (!panel.letter.empty())
            panel.letter = letters.emplace(panel.letter, panel_letter(letters.size())).first->second;
    }
    for (Panel& panel : figure.panels) {
        for (Annotation& note : panel.annotations) {
            for (std::string& letter : note.letters) letter = letters.at(letter);
        }
    }
}

Figure concealed(Figure figure) {
    std::erase_if(figure.panels, [](const Panel& panel) { return panel.inset; });
    for (Panel& panel : figure.panels) {
        std::erase_if(panel.marks, [](const Mark& mark) { return !mark.baseline; });
        panel.annotations.clear();
        if (!panel.heat) continue;
        panel.heat->tiles.clear();
        panel.title.clear();  // It may state a fitted exponent.
    }
    return {.panels = std::move(figure.panels), .legend_place = figure.legend_place};
}

void add_guess(Figure& figure, const std::map<std::size_t, std::vector<Point>>& sketches, bool hidden) {
    for (std::size_t panel = 0; panel < figure.panels.size(); ++panel) {
        if (!hidden && !sketches.contains(panel)) continue;
        figure.panels[panel].marks.push_back(
            {.stroke = {"#c2299b", 0, 1.2, 0.8},
             .points = sketches.contains(panel) ? sketches.at(panel) : std::vector<Point>{},
             .label = hidden ? "Your guess: drag across the plot to sketch it" : "Your guess"});
    }
}

void note_unfinished(Figure& figure, std::size_t done, std::size_t total) {
    if (done < total) figure.notes.push_back(fmt::format("Unfinished: {} of {} fits.", done, total));
}

void keep_old_curves(Figure& next, const Figure& old) {
    for (std::size_t k = 0; k < std::min(next.panels.size(), old.panels.size()); ++k) {
        Panel& now = next.panels[k];
        const Panel& before = old.panels[k];
        if (now.heat || before.heat || !now.x.measures_same_as(before.x) || !now.y.measures_same_as(before.y)) continue;
        std::set<int> waiting;
        for (const Mark& mark : now.marks) {
            if (mark.kind == Mark::Kind::line && mark.curve >= 0 && mark.points.empty()) waiting.insert(mark.curve);
        }
        for (const Mark& mark : before.marks) {
            if (mark.kind != Mark::Kind::line || mark.points.empty() || !waiting.contains(mark.curve)) continue;
            now.marks.push_back({.stroke = {mark.stroke.colour, mark.stroke.dash, mark.stroke.width, 0.3},
                                 .points = mark.points,
                                 .curve = mark.curve});
        }
    }
}

}  // namespace descent
