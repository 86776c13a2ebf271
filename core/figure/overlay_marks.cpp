#include "core/figure/overlay_marks.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/figure/axes.hpp"
#include "core/text/spelling.hpp"

namespace descent {
namespace {

using Kind = Mark::Kind;

/// Those that the view asks for.
std::vector<std::reference_wrapper<const Overlay>> overlays_in(const SweepView& view) {
    std::vector<std::reference_wrapper<const Overlay>> out;
    for (const std::string& key : view.study.view.overlays) out.emplace_back(overlay_named(key));
    return out;
}

/// A guide that all curves share is drawn once, in ink; otherwise each takes its curve's colour.
void add_distinct(Panel& panel, std::vector<Mark> marks, const Overlay& overlay, bool of_all_curves = true) {
    const auto same = [](const Mark& a, const Mark& b) {
        return std::ranges::equal(a.points, b.points, [](const Point& p, const Point& q) {
            return p.x == q.x && !(std::abs(p.y - q.y) > 1e-9 * std::abs(p.y)) && std::isnan(p.y) == std::isnan(q.y);
        });
    };
    std::vector<Mark> distinct;
    for (Mark& mark : marks) {
        if (std::ranges::none_of(distinct, [&](const Mark& other) { return same(mark, other); }))
            distinct.push_back(std::move(mark));
    }
    for (Mark& mark : distinct) {
        const std::string colour = mark.stroke.colour;
        mark.stroke = {overlay.pen.muted ? muted : ink, overlay.pen.dash, overlay.pen.width};
        if (distinct.size() > 1 || overlay.crossing || !of_all_curves) mark.stroke.colour = colour;
        if (mark.label.empty()) mark.label = overlay.name;
        panel.marks.push_back(std::move(mark));
    }
}

std::pair<std::vector<double>, std::vector<double>> centres(const SweepView& view, const CurveView& curve,
                                                            const Quantity& quantity) {
    std::pair<std::vector<double>, std::vector<double>> out;
    for (const Cell& cell : curve.cells) {
        const double centre = view.summary(cell, quantity).centre;
        if (!(centre > 0) || !(view.x_of(cell) > 0) || !std::isfinite(view.x_of(cell))) continue;
        out.first.push_back(view.x_of(cell));
        out.second.push_back(centre);
    }
    return out;
}

/// The twins' errors, summarised by the rule of their curve.
std::vector<Guide> twin_guides(const SweepView& view, const Overlay& overlay) {
    std::vector<Guide> guides;
    if (!view.results.plan) return guides;
    for (const Twin& twin : view.results.plan->twins) {
        if (twin.overlay != &overlay) continue;
        Cell cell = view.results.plan->cells[twin.cell];
        cell.unit = twin.unit;
        if (guides.empty() || guides.back().curve != cell.curve) guides.push_back({&overlay, cell.curve});
        guides.back().values.emplace_back(twin.cell, view.summary(cell, metric::test_mse()).centre);
    }
    return guides;
}

/// The x of the two points between which it happens. They are equal if the place is known.
std::pair<double, double> place_between(const SweepView& view, const Cell& passing, const Cell& failing) {
    const std::string& over = view.study.sweeps[0].over;
    const Resolved at_one =
        view.study.resolved(passing.curve, {{over, std::max(1.0, setting_named(over).range.least)}});
    const auto known = at_one.learner().threshold(at_one.stated_problem(), over);
    const double from = view.x_of(passing);
    const double to = view.x_of(failing);
    const bool adjacent =
        setting_named(over).kind == Setting::Kind::whole && std::abs(passing.at[0] - failing.at[0]) <= 1;
    if (adjacent || (known && known->at == passing.at[0])) return {from, from};
    // Every measure of x is a power of the swept value.
    const double share = known ? std::log(known->at / passing.at[0]) / std::log(failing.at[0] / passing.at[0]) : NAN;
    if (!(share > 0 && share < 1 && known->certain)) return {std::min(from, to), std::max(from, to)};
    const double x = view.study.view.x_measure == "value" ? known->at : from * std::pow(to / from, share);
    return {x, x};
}

std::optional<std::pair<double, double>> crossing_of(const SweepView& view, const CurveView& curve,
                                                     const Crossing& crossing) {
    const Cell* last = nullptr;
    bool passed = false;
    for (const Cell& cell : curve.cells) {
        const double median = summarise(view.results, cell, *crossing.quantity, "median").centre;
        if (std::isnan(median)) continue;
        const bool passes = crossing.passes(median, cell.n);
        if (last != nullptr && passes != passed)
            return passes ? place_between(view, cell, *last) : place_between(view, *last, cell);
        last = &cell;
        passed = passes;
    }
    return std::nullopt;
}

}  // namespace

void add_guides(Panel& panel, const SweepView& view, const std::vector<const Quantity*>& shown) {
    for (const Overlay& overlay : overlays_in(view)) {
        std::vector<Mark> marks;
        std::vector<std::string> owners;
        const std::vector<Guide> twins = twin_guides(view, overlay);
        for (const Guide& guide : overlay.twin != nullptr ? twins : view.theory.guides) {
            const CurveView* curve = view.curve(guide.curve);
            const auto has_place = [&](const Quantity* quantity) {
                return overlay.belongs_on(shown_as(*quantity, summary_of(view.study, guide.curve)));
            };
            if (guide.overlay != &overlay || curve == nullptr || std::ranges::none_of(shown, has_place)) continue;
            Mark mark{.stroke = curve->stroke};
            std::set<double> heights;
            for (const auto& [cell, value] : guide.values) {
                mark.points.push_back({view.x_of(view.results.plan->cells[cell]), value});
                if (!std::isnan(value)) heights.insert(value);
            }
            if (heights.empty() || *heights.rbegin() == 0) continue;
            // A level line spans the whole plot, so it must hold at every point.
            const bool gaps = !overlay.on_by_default &&
                              std::ranges::any_of(mark.points, [](const Point& point) { return std::isnan(point.y); });
            if (!gaps && *heights.rbegin() - *heights.begin() <= 1e-9 * *heights.begin())
                mark = {Kind::horizontal, curve->stroke, {{0, *heights.begin()}}};
            marks.push_back(std::move(mark));
            owners.push_back(curve->label.find(',') == std::string::npos ? curve->label : in_quotes(curve->label));
        }
        const bool of_all = overlay.on_by_default || marks.size() == view.curves.size();
        if (!of_all) {
            for (Mark& mark : marks)
                mark.label = overlay.name + ", for " + (owners.size() > 2 ? "some curves only" : listed(owners));
        }
        add_distinct(panel, std::move(marks), overlay, of_all);
    }
}

void add_crossings(Panel& panel, const SweepView& view, std::set<std::string>& drawn) {
    for (const Overlay& overlay : overlays_in(view)) {
        if (!overlay.crossing || view.study.sweeps.empty()) continue;
        std::vector<Mark> lines;
        bool uncertain = false;
        for (const CurveView& curve : view.curves) {
            const auto between = crossing_of(view, curve, *overlay.crossing);
            if (!between) continue;
            drawn.insert(overlay.key);
            const auto [low, high] = *between;
            lines.push_back({Kind::vertical,
                             curve.stroke,
                             {{panel.x.value_at((panel.x.place(low) + panel.x.place(high)) / 2), 0}}});
            if (low == high) {
                lines.back().points[0].x = low;
                continue;
            }
            uncertain = true;
            constexpr double endless = 1e299;
            const Mark shade{
                Kind::band, {curve.stroke.colour, 0, 1, 0.07}, {{low, -endless}, {high, -endless}}, {endless, endless}};
            if (std::ranges::count(panel.marks, shade.points, &Mark::points) == 0)
                panel.marks.insert(panel.marks.begin(), shade);
        }
        for (Mark& line : lines)
            line.label = overlay.crossing->label + (uncertain ? ", or shaded between two points" : "");
        add_distinct(panel, std::move(lines), overlay);
    }
}

void add_rates(Panel& panel, const SweepView& view, const Quantity& quantity, std::set<std::string>& drawn) {
    const Study& study = view.study;
    if (study.sweeps.empty() || study.view.x_measure == "parameters_per_sample") return;
    for (const Overlay& overlay : overlays_in(view)) {
        if (overlay.rate == nullptr) continue;
        std::vector<Mark> marks;
        std::set<double> slopes;
        for (const CurveView& curve : view.curves) {
            if (curve.cells.empty() || view.theory.uncovered.contains({&overlay, curve.index})) continue;
            const auto slope = overlay.rate(view.results.spec(curve.cells.back()), quantity, study.sweeps[0].over);
            if (!slope) continue;
            drawn.insert(overlay.key);
            const auto [x, y] = centres(view, curve, quantity);
            if (x.size() < 2 || !slopes.insert(*slope).second) continue;
            // Over the later half of the curve, starting a little above it.
            Mark mark{.stroke = curve.stroke};
            const std::size_t start = (x.size() - 1) / 2;
            for (std::size_t k = start; k < x.size(); ++k)
                mark.points.push_back({x[k], 1.5 * y[start] * std::pow(x[k] / x[start], *slope)});
            mark.label = fmt::format("{} (slope {})", overlay.name, short_number(*slope));
            marks.push_back(std::move(mark));
        }
        add_distinct(panel, std::move(marks), overlay);
    }
}

void note_missing_overlays(const SweepView& view, const std::set<std::string>& drawn, std::vector<std::string>& notes) {
    if (view.curves.empty() || view.study.sweeps.size() > 1) return;
    for (const Overlay& overlay : overlays_in(view)) {
        const bool settled = overlay.rate != nullptr || (overlay.crossing && view.results.complete());
        if (settled && !drawn.contains(overlay.key)) notes.push_back(overlay.why_not());
    }
}

void add_slopes(Panel& panel, const SweepView& view, const Quantity& quantity, Figure& figure) {
    const auto& range = view.study.view.slope;
    if (!range) return;
    if (view.study.sweeps.empty() || !panel.y.log) {
        const std::string aside = view.study.sweeps.empty() ? "A slope needs a sweep: choose one."
                                                            : "No slope is fitted to " + quantity.name +
                                                                  ", whose axis is linear: make it logarithmic.";
        if (std::ranges::count(figure.asides, aside) == 0) figure.asides.push_back(aside);
        return;
    }
    std::string text;
    for (const CurveView& curve : view.curves) {
        auto [x, y] = centres(view, curve, quantity);
        for (double& value : x) {
            if (value < range->first || value > range->second) value = NAN;
        }
        const auto law = fit_power_law(x, y);
        if (!law) {
            if (!x.empty())
                text += fmt::format("{}{}: it needs three points in that range", text.empty() ? "" : "; ", curve.label);
            continue;
        }
        Mark mark{.stroke = {curve.stroke.colour, 0, 0.45}, .label = "Fitted slope"};
        for (const double value : x) {
            if (!std::isnan(value))
                mark.points.push_back({value, std::exp(law->log_intercept + law->slope.centre * std::log(value))});
        }
        panel.marks.push_back(std::move(mark));
        text += fmt::format("{}{}: {} ± {:.2g}", text.empty() ? "" : "; ", curve.label, short_number(law->slope.centre),
                            law->slope.high - law->slope.centre);
    }
    figure.notes.push_back(fmt::format("{}, log-log slope from {} to {} (95%): {}.", quantity.name,
                                       short_number(range->first), short_number(range->second),
                                       text.empty() ? "it needs three points in that range" : text));
}

}  // namespace descent
