#include "core/figure/study_figure.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/figure/axes.hpp"
#include "core/figure/heat_panel.hpp"
#include "core/figure/overlay_marks.hpp"
#include "core/study/warnings.hpp"

namespace descent {
namespace {

using Kind = Mark::Kind;
constexpr std::size_t most_automatic_dots = 4000;
constexpr std::size_t most_heat_maps = 9;

/// Every finished run of the curve as a dot.
template <typename Place>
Mark run_dots(const SweepView& view, const CurveView& curve, const Place& place) {
    Mark dots{.kind = Kind::dots, .stroke = {curve.stroke.colour, 0, 1, 0.4}, .curve = curve.index};
    for (int k = 0; k < std::ssize(curve.cells); ++k) {
        for (int run = 0; run < view.results.plan->runs; ++run) {
            const auto& row = view.results.row(curve.cells[k], run);
            const Point point = row ? place(curve.cells[k], *row) : Point{NAN, NAN};
            if (std::isnan(point.x) || std::isnan(point.y)) continue;
            dots.points.push_back(point);
            dots.sources.push_back({curve.first_cell + k, run});
        }
    }
    return dots;
}

bool wants_dots(const SweepView& view, const CurveView& curve) {
    if (view.study.view.dots != "auto") return view.study.view.dots == "on";
    if (curve.cells.empty() || view.results.plan->cells.size() * view.results.plan->runs > most_automatic_dots)
        return false;
    return view.study.sweeps.empty() || view.results.spec(curve.cells.front()).model().seeks_direction();
}

void add_curve(Panel& panel, const SweepView& view, const CurveView& curve, const PlotView& plot, int shown) {
    const Quantity& quantity = quantity_named(plot.show[shown]);
    const std::string& summary = summary_of(view.study, curve.index, quantity);
    const std::string name = shown_name(view.study, quantity);
    Mark line{.stroke = curve.stroke, .label = curve.label, .curve = curve.index};
    if (plot.show.size() > 1) {
        line.stroke.dash = shown;
        if (view.curves.size() == 1 && shown > 0) line.stroke = series_stroke(curve.index + shown);
        line.label = view.curves.size() == 1 ? name : curve.label + ": " + name;
    }
    if (summary != view.study.view.summary && quantity.pool == nullptr && !shown_with_its_parts(view.study, quantity))
        line.label += " (" + (summary == "best" ? "best run" : summary) + ")";
    Mark band{.kind = Kind::band,
              .stroke = {line.stroke.colour, 0, 1, view.curves.size() > 4 ? 0.08 : 0.16},
              .curve = curve.index};
    Mark failures{
        .kind = Kind::failures, .stroke = {curve.stroke.colour}, .label = "Diverged or failed", .curve = curve.index};
    bool arrived = false;
    for (const Cell& cell : curve.cells) {
        const Summary point = view.summary(cell, quantity);
        if (point.arrived == 0) continue;  // The line runs on over what is still to come, but breaks where fits failed.
        arrived = true;
        const double x = view.x_of(cell);
        line.points.push_back({x, point.centre});
        band.points.push_back({x, point.low});
        band.upper.push_back(point.high);
        if (point.failures > 0 && shown == 0) failures.points.push_back({x, 0});
    }
    const bool has_values = std::ranges::any_of(line.points, [](const Point& point) { return !std::isnan(point.y); });
    if (has_values && (summary != "best" || quantity.pool != nullptr))
        panel.marks.insert(panel.marks.begin(), std::move(band));
    if (has_values && wants_dots(view, curve) && shown_as(quantity, summary) == quantity) {
        panel.marks.push_back(run_dots(view, curve, [&](const Cell& cell, const Row& row) {
            return Point{view.x_of(cell), run_value(row.metrics, quantity)};
        }));
        panel.marks.back().stroke.colour = line.stroke.colour;
    }
    // A curve keeps its place in the legend while it waits, and when all of its fits failed.
    if (has_values || !arrived || !failures.points.empty()) panel.marks.push_back(std::move(line));
    if (!failures.points.empty()) panel.marks.push_back(std::move(failures));
}

/// Zeros cannot stand on a log axis; if there is nothing else, the axis turns linear.
void choose_y_range(Panel& panel, const AxisView& given, double reference) {
    bool zero = false;
    bool positive = false;
    for (const Mark& mark : panel.marks) {
        if (mark.curve < 0 || mark.kind != Kind::line) continue;
        for (const Point& point : mark.points) {
            zero = zero || point.y <= 0;
            positive = positive || point.y > 0;
        }
    }
    if (zero && !positive && given.scale == "auto") panel.y.log = false;
    if (!panel.y.settled) fit_y_axis(panel, reference);
    apply_view(panel.y, given);
}

Panel sweep_panel(const SweepView& view, const PlotView& plot, std::set<std::string>& drawn, Figure& figure) {
    const std::vector<const Quantity*> all = plot.shown();
    Panel panel{.x = view.x_axis(), .y = quantity_axis(all, plot.y), .follows_sweep = !view.study.sweeps.empty()};
    if (all.size() == 1) panel.y.label = shown_name(view.study, shown_as(*all.front(), view.study.view.summary));
    add_guides(panel, view, all);
    for (const CurveView& curve : view.curves) {
        for (int shown = 0; shown < std::ssize(plot.show); ++shown) add_curve(panel, view, curve, plot, shown);
    }
    choose_y_range(panel, plot.y, std::ranges::any_of(all, &Quantity::squared_error) ? view.null_risk() : 0);
    // A formula's thin line would vanish under the curve that it predicts.
    std::ranges::stable_partition(panel.marks,
                                  [](const Mark& mark) { return mark.curve >= 0 || mark.kind != Kind::line; });
    add_crossings(panel, view, drawn);
    for (const Quantity* quantity : all) {
        add_rates(panel, view, *quantity, drawn);
        add_slopes(panel, view, *quantity, figure);
    }
    return panel;
}

Panel profile_panel(const SweepView& view, const PlotView& plot, const Quantity& quantity) {
    const Profile& profile = quantity.profile.value();
    Panel panel{.x = {profile.x_label, false, profile.x_from, profile.x_to},
                .y = {profile.y_label, plot.y.scale == "log"}};
    for (const auto& [of, index, values] : view.theory.profiles) {
        const CurveView* curve = view.curve(index);
        if (of != &quantity || curve == nullptr) continue;
        Mark own{.stroke = curve->stroke, .label = curve->label, .curve = curve->index};
        Mark reference{.stroke = {ink, 0, 0.3}, .label = profile.reference_label};
        for (std::size_t k = 0; k < values.x.size(); ++k) {
            own.points.push_back({values.x[k], values.own[k]});
            reference.points.push_back({values.x[k], values.reference[k]});
        }
        panel.marks.insert(panel.marks.end(), {own, reference});
    }
    choose_y_range(panel, plot.y, 0);
    return panel;
}

Panel scatter_panel(const SweepView& view, const PlotView& plot, const Scatter& scatter) {
    Panel panel{.x = {scatter.x->name, true}, .y = quantity_axis({scatter.y}, plot.y)};
    std::vector<double> x;
    std::vector<double> ratios;
    for (const CurveView& curve : view.curves) {
        Mark dots = run_dots(view, curve, [&](const Cell&, const Row& row) {
            return Point{run_value(row.metrics, *scatter.x), run_value(row.metrics, *scatter.y)};
        });
        dots.label = curve.label;
        dots.stroke.opacity = 0.6;
        for (const Point& point : dots.points) {
            x.push_back(point.x);
            if (point.x > 0) ratios.push_back(point.y / point.x);
        }
        if (!dots.points.empty()) panel.marks.push_back(std::move(dots));
    }
    span_axis(panel.x, x, 0.04);
    choose_y_range(panel, plot.y, scatter.y->squared_error() ? view.null_risk() : 0);
    if (!ratios.empty()) {
        Mark guide{.stroke = {muted, 5, 0.6}, .label = scatter.proportion_label};
        const double ratio = median_and_quartiles(ratios).low;
        for (int k = 0; k <= 32; ++k)
            guide.points.push_back({panel.x.value_at(k / 32.0), ratio * panel.x.value_at(k / 32.0)});
        panel.marks.push_back(std::move(guide));
    }
    return panel;
}

void note_values_beyond_bars(Figure& figure) {
    for (const bool above : {true, false}) {
        const auto has_some = [&](const Panel& panel) { return !panel.tiles_beyond(above).empty(); };
        if (std::ranges::none_of(figure.panels, has_some)) continue;
        figure.notes.push_back(fmt::format(
            "Tiles with a triangle that points {} lie {} the colour bar: widen its range to tell them apart.",
            above ? "up" : "down", above ? "above" : "below"));
    }
}

bool same_measure(const Panel& a, const Panel& b) {
    return a.x.label == b.x.label && a.y.label == b.y.label && !a.heat && !b.heat;
}

bool is_result_line(const Mark& mark) {
    return mark.kind == Kind::line && mark.curve >= 0 && !mark.points.empty();
}

}  // namespace

Figure study_figure(const Study& study, const Results& results, const Theory& theory) {
    const SweepView view(study, results, theory);
    Figure figure{.title = study.view.show_title ? study.title : "", .legend_place = study.view.legend};
    for (Warning& warning : warnings(study, results)) {
        if (!warning.curve || !study.curves[*warning.curve].hidden)
            (warning.for_readers ? figure.notes : figure.asides).push_back(std::move(warning.text));
    }
    for (const CurveView& curve : view.curves) {
        if (curve.cells.empty() || study.sweeps.size() != 1) continue;
        const double first = view.x_of(curve.cells.front());
        const std::string trouble =
            std::isinf(first) ? "it has infinitely many parameters, and so no place on this axis"
            : curve.cells.size() > 1 && first == view.x_of(curve.cells.back())
                ? "this axis does not change with " + study.sweeps[0].over + ", so all its points share one x"
                : "";
        if (!trouble.empty()) figure.notes.push_back(curve.label + ": " + trouble + ": let x show the swept value.");
    }

    std::set<std::string> drawn;
    const std::vector<PlotView> plots = study.plots();
    for (int index = 0; index < std::ssize(plots); ++index) {
        const PlotView& plot = plots[index];
        std::vector<Panel> panels;
        const Quantity& first = quantity_named(plot.show.front());
        if (first.profile) {
            panels = {profile_panel(view, plot, first)};
        } else if (first.scatter) {
            panels = {scatter_panel(view, plot, *first.scatter)};
        } else if (study.sweeps.size() > 1 && !view.curves.empty()) {
            panels = heat_panels(view, plot, figure.notes);
        } else {
            panels = {sweep_panel(view, plot, drawn, figure)};
        }
        for (Panel& panel : panels) {
            panel.plot = index;
            panel.shows = plot.show;
            figure.panels.push_back(std::move(panel));
        }
    }
    if (figure.panels.size() > most_heat_maps) {
        figure.notes.push_back(
            fmt::format("Only the first {} of {} maps are shown: hide some curves to see the others.", most_heat_maps,
                        figure.panels.size()));
        figure.panels.resize(most_heat_maps);
    }
    note_values_beyond_bars(figure);
    note_missing_overlays(view, drawn, figure.asides);
    figure.asides.insert(figure.asides.end(), view.theory.notes.begin(), view.theory.notes.end());
    if (results.plan && view.curves.empty())
        figure.notes.emplace_back(study.curves.empty() ? "The study has no curves." : "Every curve is hidden.");
    return figure;
}

void keep_old_curves(Figure& next, const Figure& old) {
    for (std::size_t k = 0; k < std::min(next.panels.size(), old.panels.size()); ++k) {
        if (!same_measure(next.panels[k], old.panels[k])) continue;
        std::vector<Mark>& marks = next.panels[k].marks;
        std::set<int> waiting;
        for (const Mark& mark : marks) {
            if (mark.kind == Kind::line && mark.curve >= 0 && mark.points.empty()) waiting.insert(mark.curve);
        }
        for (const Mark& mark : old.panels[k].marks) {
            if (!is_result_line(mark) || !waiting.contains(mark.curve)) continue;
            marks.push_back({.stroke = {mark.stroke.colour, mark.stroke.dash, mark.stroke.width, 0.3},
                             .points = mark.points,
                             .curve = mark.curve});
        }
    }
}

void add_pinned(Figure& figure, const Figure& pinned, const std::string& note) {
    for (Panel& panel : figure.panels) {
        const auto twin =
            std::ranges::find_if(pinned.panels, [&](const Panel& other) { return same_measure(panel, other); });
        if (twin == pinned.panels.end()) continue;
        for (const Mark& mark : twin->marks) {
            if (!is_result_line(mark) || mark.label.empty()) continue;
            panel.marks.push_back({.stroke = {mark.stroke.colour, mark.stroke.dash, 0.8, 0.4},
                                   .points = mark.points,
                                   .label = mark.label + " (" + note + ")"});
        }
        if (!panel.y.settled && panel.y.has_data && panel.y.log == twin->y.log) {
            span_axis(panel.y, {panel.y.low, panel.y.high, twin->y.low, twin->y.high}, 0);
        }
    }
}

}  // namespace descent
