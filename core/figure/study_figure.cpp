#include "core/figure/study_figure.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/figure/axes.hpp"
#include "core/figure/caption.hpp"
#include "core/figure/heat_panel.hpp"
#include "core/figure/overlay_marks.hpp"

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
    if (curve.cells.empty() || view.results.plan->fits() > most_automatic_dots) return false;
    return view.study.sweeps.empty() || view.results.spec(curve.cells.front()).model().seeks_direction();
}

void add_curve(Panel& panel, const SweepView& view, const CurveView& curve, const PlotView& plot, int shown) {
    const Quantity& quantity = quantity_named(plot.show[shown]);
    const std::string& summary = summary_of(view.study, curve.index);
    Mark line{.stroke = curve.stroke, .label = curve.label, .curve = curve.index};
    if (plot.show.size() > 1) {
        line.stroke.dash = shown;
        if (view.curves.size() == 1 && shown > 0) line.stroke = series_stroke(curve.index + shown);
        line.label = view.curves.size() == 1 ? quantity.name : curve.label + ": " + quantity.name;
    }
    if (summary != view.study.view.summary) line.label += " (" + (summary == "best" ? "best run" : summary) + ")";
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
    if (has_values && summary != "best") panel.marks.insert(panel.marks.begin(), std::move(band));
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

Panel sweep_panel(const SweepView& view, const PlotView& plot, std::set<std::string>& rates,
                  std::vector<std::string>& notes) {
    const std::vector<const Quantity*> all = plot.shown();
    Panel panel{.x = view.x_axis(), .y = quantity_axis(all, plot.y), .follows_sweep = !view.study.sweeps.empty()};
    if (all.size() == 1) panel.y.label = shown_as(*all.front(), view.study.view.summary).name;
    add_guides(panel, view, all);
    for (const CurveView& curve : view.curves) {
        for (int shown = 0; shown < std::ssize(plot.show); ++shown) add_curve(panel, view, curve, plot, shown);
    }
    choose_y_range(panel, plot.y, std::ranges::any_of(all, &Quantity::squared_error) ? view.null_risk() : 0);
    // A formula's thin line would vanish under the curve that it predicts.
    std::ranges::stable_partition(panel.marks,
                                  [](const Mark& mark) { return mark.curve >= 0 || mark.kind != Kind::line; });
    add_crossings(panel, view);
    for (const Quantity* quantity : all) {
        add_rates(panel, view, *quantity, rates);
        add_slopes(panel, view, *quantity, notes);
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
    const std::vector<std::string> troubles = curve_troubles(study, results);
    for (const CurveView& curve : view.curves) {
        if (!troubles[curve.index].empty()) figure.notes.push_back(curve.label + ": " + troubles[curve.index]);
        if (!curve.cells.empty() && std::isinf(view.x_of(curve.cells.front())))
            figure.notes.push_back(curve.label + " has infinitely many parameters, and so no place on this axis.");
    }
    std::set<std::string> rates;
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
            panels = heat_panels(view, plot);
        } else {
            panels = {sweep_panel(view, plot, rates, figure.notes)};
        }
        for (Panel& panel : panels) {
            panel.plot = index;
            figure.panels.push_back(std::move(panel));
        }
    }
    if (figure.panels.size() > most_heat_maps) {
        figure.notes.push_back(
            fmt::format("Only the first {} of {} maps are shown: hide some curves to see the others.", most_heat_maps,
                        figure.panels.size()));
        figure.panels.resize(most_heat_maps);
    }
    for (const std::string& sentence : helping_switches(study)) figure.notes.push_back(sentence);
    for (const Sweep& sweep : study.sweeps) {
        if (!study.curves.empty() && !study.depends_on(sweep.over))
            figure.asides.push_back("No curve depends on " + sweep.over + ", which is swept.");
    }
    note_missing_overlays(view, rates, figure.asides);
    figure.asides.insert(figure.asides.end(), view.theory.notes.begin(), view.theory.notes.end());
    if (results.plan && view.curves.empty())
        figure.notes.emplace_back(study.curves.empty() ? "The study has no curves." : "Every curve is hidden.");
    return figure;
}

std::vector<std::string> curve_troubles(const Study& study, const Results& results) {
    std::vector<std::string> out(study.curves.size());
    if (!results.plan) return out;
    std::vector<std::map<Status, std::pair<int, const std::string*>>> found(out.size());
    std::vector<int> fits(out.size());
    for (const Cell& cell : results.plan->cells) {
        fits[cell.curve] += results.plan->runs;
        for (int run = 0; run < results.plan->runs; ++run) {
            const auto& row = results.row(cell, run);
            if (row && row->status != Status::ok)
                ++found[cell.curve].try_emplace(row->status, 0, &row->message).first->second.first;
        }
    }
    for (std::size_t curve = 0; curve < out.size(); ++curve) {
        if (fits[curve] == 0) out[curve] = "it ends (sweep_to) before the sweep begins.";
        for (const auto& [status, entry] : found[curve]) {
            const std::string count =
                entry.first == fits[curve] ? "all" : fmt::format("{} of {}", entry.first, fits[curve]);
            const std::string what = status != Status::not_applicable
                                         ? fmt::format("{} fits {}", count, status_names[static_cast<int>(status)])
                                     : entry.first == fits[curve] ? "does not apply"
                                                                  : count + " fits do not apply";
            out[curve] += fmt::format("{}{} ({}).", out[curve].empty() ? "" : " ", what, *entry.second);
        }
    }
    return out;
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
