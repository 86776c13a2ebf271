#include "core/plot/panels/curve_panels.hpp"

#include <algorithm>

#include "core/plot/figure/axes.hpp"
#include "core/plot/marks/fitted_slopes.hpp"
#include "core/plot/marks/overlay_marks.hpp"
#include "core/plot/marks/pins.hpp"
#include "core/plot/marks/user_marks.hpp"

namespace descent {
namespace {

using Kind = Mark::Kind;
constexpr std::size_t most_automatic_dots = 4000;

/// Every finished run of the curve as a dot.
template <typename Locate>
Mark run_dots(const SweepView& view, const CurveView& curve, const Locate& place) {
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
    return view.study.sweeps.empty() || view.results.spec(curve.cells.front()).model().plots_direction();
}

std::string band_label(const Quantity& plotted, const std::string& summary) {
    if (const auto* pooled = shown_as(plotted, summary).as<Pooled>()) return "Band: " + pooled->band_words;
    return summary == "mean" ? "Band: one standard deviation of the runs" : "Band: the middle half of the runs";
}

void add_curve(Panel& panel, const SweepView& view, const CurveView& curve, const PlotView& plot, int shown) {
    const Quantity& quantity = quantity_named(plot.show[shown]);
    const std::string& summary = summary_of(view.study, curve.index, quantity);
    const std::string name = shown_name(view.study, quantity);
    Mark line{.stroke = curve.stroke,
              .label = curve.label,
              .curve = curve.index,
              .quantity = quantity.key,
              .owner = {Owner::Kind::curve, curve.index}};
    if (const auto own = view.stroke_by_quantity(curve, quantity)) {
        line.stroke = *own;
        line.label = name;
        line.owner = {};
    } else if (plot.show.size() > 1) {
        line.stroke.dash = shown;
        line.label += ": " + name;
    }
    // A sum often lies on its larger part. So it is a wide, pale line, without a band that would cover both parts.
    const bool is_sum = shown_with_its_parts(view.study, quantity);
    if (is_sum && plot.show.size() > 1) std::tie(line.stroke.width, line.stroke.opacity) = std::pair(3.0, 0.55);
    if (summary != view.usual_summary && !quantity.as<Pooled>() && !is_sum) line.label += summary_note(summary);
    // An error counts as 0 if it is below the rounding level of any quantity on this plot, since they share one axis.
    const std::vector<const Quantity*> together = plot.shown();
    const auto floored = [&](const Cell& cell, double value) {
        const auto below = [&](const Quantity* other) { return std::abs(value) <= view.rounding(cell, *other); };
        return (quantity.squared_error() || quantity.reaches_zero()) && std::ranges::any_of(together, below) ? 0
                                                                                                             : value;
    };
    Mark band{.kind = Kind::band,
              .stroke = {line.stroke.colour, 0, 1, view.curves.size() > (view.title.empty() ? 4 : 2) ? 0.08 : 0.16},
              .label = view.study.runs > 1 ? band_label(quantity, summary) : "",
              .curve = curve.index};
    Mark failures{
        .kind = Kind::failures, .stroke = {curve.stroke.colour}, .label = "Diverged or failed", .curve = curve.index};
    bool arrived = false;
    for (const Cell& cell : curve.cells) {
        const Summary point = view.summary(cell, quantity);
        // The line skips points that are still to come, but breaks where fits failed.
        if (point.arrived == 0) continue;
        arrived = true;
        const double x = view.x_of(cell);
        line.points.push_back({x, floored(cell, point.centre)});
        band.points.push_back({x, floored(cell, point.low)});
        band.upper.push_back(floored(cell, point.high));
        if (point.failures > 0 && shown == 0) failures.points.push_back({x, 0});
    }
    const bool has_values = std::ranges::any_of(line.points, [](const Point& point) { return !std::isnan(point.y); });
    if (has_values && !is_sum && (summary != "best" || quantity.as<Pooled>()))
        panel.marks.insert(panel.marks.begin(), std::move(band));
    if (has_values && wants_dots(view, curve) && shown_as(quantity, summary) == quantity) {
        panel.marks.push_back(run_dots(view, curve, [&](const Cell& cell, const Row& row) {
            return Point{view.x_of(cell), floored(cell, run_value(row.metrics, quantity))};
        }));
        panel.marks.back().stroke.colour = line.stroke.colour;
    }
    // A curve stays in the legend while it has no results yet, and when all of its fits failed.
    if (has_values || !arrived || !failures.points.empty()) panel.marks.push_back(std::move(line));
    if (!failures.points.empty()) panel.marks.push_back(std::move(failures));
}

/// Gives all panels the same axes, fitted to all of their marks. If training error is shown, a log axis gets a separate
/// level for 0. If all values are 0, the axis becomes linear.
void share_axes(std::vector<Panel>& panels, const PlotView& plot, double reference) {
    const std::vector<const Quantity*> shown = plot.shown();
    Panel all{.x = panels.front().x, .y = panels.front().y};
    std::vector<double> along;
    std::vector<Mark> lines;
    for (const Panel& panel : panels) {
        for (const Mark& mark : panel.marks) {
            all.marks.push_back(mark);
            if (!mark.quantity.empty()) lines.push_back(mark);
            for (std::size_t k = 0; k < mark.sources.size(); ++k) along.push_back(mark.points[k].x);
        }
    }
    if (shown.front()->as<Scatter>()) span_axis(all.x, along, 0.04);
    for (Mark& mark : all.marks) {
        if (mark.owner.kind == Owner::Kind::line && mark.kind != Kind::horizontal)
            std::erase_if(mark.points, [&](const Point& point) { return std::abs(all.x.place(point.x) - 0.5) > 0.51; });
    }
    std::vector<double> heights = heights_of(lines);
    const bool only_zeros = std::ranges::any_of(heights, [](double y) { return y <= 0; }) &&
                            std::ranges::none_of(heights, [](double y) { return y > 0; });
    if (only_zeros && plot.y.scale == "auto") all.y.log = false;
    if (!all.y.settled) fit_y_axis(all, reference);
    const bool of_labels = std::ranges::any_of(shown, &Quantity::reaches_zero);
    const bool often_zero = ((only_zeros || of_labels) && shown.front()->squared_error()) ||
                            shown.front()->kind == Quantity::Kind::share_wrong;
    if (often_zero && !all.y.log) all.y.low = -0.04 * all.y.high;
    apply_view(all.y, plot.y);
    if (plot.y.from) std::erase_if(heights, [](double y) { return y != 0; });
    if (of_labels) add_floor(all.y, heights);
    for (Panel& panel : panels) std::tie(panel.x, panel.y) = std::pair(all.x, all.y);
}

Panel sweep_panel(const SweepView& view, const PlotView& plot, const Axis& x) {
    const std::vector<const Quantity*> all = plot.shown();
    Panel panel{.x = x, .y = quantity_axis(all, plot.y), .follows_sweep = !view.study.sweeps.empty()};
    if (all.size() == 1) panel.y.label = shown_name(view.study, shown_as(*all.front(), view.study.view.summary));
    add_overlay_curves(panel, view, all);
    for (const CurveView& curve : view.curves) {
        for (int shown = 0; shown < std::ssize(plot.show); ++shown) add_curve(panel, view, curve, plot, shown);
    }
    return panel;
}

void add_marks_placed_by_results(Panel& panel, const SweepView& view, const std::vector<const Quantity*>& shown,
                                 std::set<std::string>& drawn, Figure& figure) {
    // Lines of theory are moved to the top. They are thin, and would be hidden under the curve that they predict.
    std::ranges::stable_partition(panel.marks,
                                  [](const Mark& mark) { return mark.curve >= 0 || mark.kind != Kind::line; });
    add_crossings(panel, view, drawn);
    for (const Quantity* quantity : shown) {
        add_rates(panel, view, *quantity, drawn);
        add_slopes(panel, view, *quantity, figure);
    }
}

Panel profile_panel(const SweepView& view, const PlotView& plot, const Quantity& quantity, const Profile& profile) {
    Panel panel{.x = {profile.x_label, false, profile.x_from, profile.x_to},
                .y = {profile.y_label, plot.y.scale == "log"}};
    for (const auto& [of, index, values] : view.theory.profiles) {
        const CurveView* curve = view.curve(index);
        if (of != &quantity || curve == nullptr) continue;
        Mark own{.stroke = curve->stroke,
                 .label = curve->label,
                 .curve = curve->index,
                 .quantity = quantity.key,
                 .owner = {Owner::Kind::curve, index}};
        Mark reference{.stroke = {ink, 0, 0.3}, .label = profile.reference_label};
        for (std::size_t k = 0; k < values.x.size(); ++k) {
            own.points.push_back({values.x[k], values.own[k]});
            reference.points.push_back({values.x[k], values.reference[k]});
        }
        panel.marks.insert(panel.marks.end(), {own, reference});
    }
    return panel;
}

Panel scatter_panel(const SweepView& view, const PlotView& plot, const Scatter& scatter) {
    Panel panel{.x = {scatter.x->name, true}, .y = quantity_axis({scatter.y}, plot.y)};
    for (const CurveView& curve : view.curves) {
        Mark dots = run_dots(view, curve, [&](const Cell&, const Row& row) {
            return Point{run_value(row.metrics, *scatter.x), run_value(row.metrics, *scatter.y)};
        });
        dots.label = curve.label;
        dots.stroke.opacity = 0.6;
        dots.owner = {Owner::Kind::curve, curve.index};
        if (!dots.points.empty()) panel.marks.push_back(std::move(dots));
    }
    return panel;
}

/// Adds the line y ∝ x to a scatter plot, at the lower quartile of the dots' ratios y/x.
void add_proportion(Panel& panel, const Scatter& scatter) {
    std::vector<double> ratios;
    for (const Mark& dots : panel.marks) {
        for (const Point& point : dots.points) {
            if (dots.curve >= 0 && point.x > 0) ratios.push_back(point.y / point.x);
        }
    }
    if (ratios.empty()) return;
    Mark line{.stroke = {muted, 5, 0.6}, .label = scatter.proportion_label};
    const double ratio = median_and_quartiles(ratios).low;
    for (int k = 0; k <= 32; ++k)
        line.points.push_back({panel.x.value_at(k / 32.0), ratio * panel.x.value_at(k / 32.0)});
    panel.marks.push_back(std::move(line));
}

}  // namespace

std::vector<Panel> curve_panels(const SweepView& whole, const std::vector<SweepView>& rows, int plot,
                                std::set<std::string>& drawn, Figure& figure) {
    const PlotView view = whole.study.plots()[plot];
    const std::vector<const Quantity*> shown = view.shown();
    const Quantity& first = *shown.front();
    const auto* profile = first.as<Profile>();
    const auto* scatter = first.as<Scatter>();
    std::vector<Panel> panels;
    for (const SweepView& row : rows) {
        Panel& panel = panels.emplace_back(profile   ? profile_panel(row, view, first, *profile)
                                           : scatter ? scatter_panel(row, view, *scatter)
                                                     : sweep_panel(row, view, whole.x_axis()));
        panel.title = row.title;
        row.locate(panel, plot, view, static_cast<int>(panels.size()) - 1);
        panel.shares_x = panels.size() < rows.size();
        add_lines(panel, rows, row);
        add_pinned(panel, row);
    }
    const bool of_errors =
        scatter ? scatter->y->squared_error() : !profile && std::ranges::any_of(shown, &Quantity::squared_error);
    share_axes(panels, view, of_errors ? whole.null_risk() : 0);
    for (std::size_t k = 0; k < rows.size(); ++k) {
        if (scatter) add_proportion(panels[k], *scatter);
        if (!first.has_own_axis()) add_marks_placed_by_results(panels[k], rows[k], shown, drawn, figure);
    }
    return panels;
}

}  // namespace descent
