#include "core/figure/overlay_marks.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/figure/axes.hpp"
#include "core/figure/overlay_values.hpp"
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
        if (mark.label.empty()) mark.label = overlay.title();
        panel.marks.push_back(std::move(mark));
    }
}

double halfway(const Axis& axis, double low, double high) {
    return axis.value_at((axis.place(low) + axis.place(high)) / 2);
}

/// Where the curves cross at different places, the stretch between them has no name. Returns whether any crosses.
bool name_sides(Panel& panel, const SweepView& view, const Crossing& crossing) {
    std::set<double> places;
    bool passes_on_right = true;
    for (const CurveView& curve : view.curves) {
        const auto between = crossing_of(view, curve, crossing);
        if (!between) continue;
        places.insert(halfway(panel.x, between->first, between->second));
        const auto room = [&](const Cell& cell) {
            const FitSpec& spec = view.results.spec(cell);
            return spec.learner().capacity(spec.problem()) / cell.n;
        };
        const Cell& first = curve.cells.front();
        const Cell& last = curve.cells.back();
        passes_on_right = (room(last) > room(first)) == (view.x_of(last) > view.x_of(first));
    }
    if (places.empty()) return false;
    constexpr double endless = 1e299;
    const std::array<std::pair<double, double>, 2> spans = {{{-endless, *places.begin()}, {*places.rbegin(), endless}}};
    for (const bool right : {false, true}) {
        const auto [from, to] = spans[right ? 1 : 0];
        const bool passes = right == passes_on_right;
        panel.annotations.push_back({.kind = Annotation::Kind::region,
                                     .at = {from, -endless},
                                     .to = {to, endless},
                                     .text = crossing.sides[passes ? 1 : 0],
                                     .shaded = passes});
    }
    return true;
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
            for (const auto& [place, value] : guide.values) {
                mark.points.push_back({view.x_of(guide.curve, place), value});
                if (!std::isnan(value)) heights.insert(value);
            }
            if (heights.empty() || *heights.rbegin() == 0) continue;
            // A level line spans the whole plot, so it must hold at every point.
            const bool gaps = !overlay.on_by_default &&
                              std::ranges::any_of(mark.points, [](const Point& point) { return std::isnan(point.y); });
            if (!gaps && *heights.rbegin() - *heights.begin() <= 1e-9 * *heights.begin())
                mark = {Kind::horizontal, curve->stroke, {{0, *heights.begin()}}};
            mark.label = guide.name();
            marks.push_back(std::move(mark));
            owners.push_back(curve->label.find(',') == std::string::npos ? curve->label : in_quotes(curve->label));
        }
        const bool of_all = overlay.on_by_default || marks.size() == view.curves.size();
        if (!of_all) {
            for (Mark& mark : marks) mark.label += ", for " + (owners.size() > 2 ? "some curves only" : listed(owners));
        }
        add_distinct(panel, std::move(marks), overlay, of_all);
    }
}

void add_crossings(Panel& panel, const SweepView& view, std::set<std::string>& drawn) {
    for (const Overlay& overlay : overlays_in(view)) {
        if (!overlay.crossing || view.study.sweeps.empty()) continue;
        if (!overlay.crossing->sides[0].empty()) {
            if (name_sides(panel, view, *overlay.crossing)) drawn.insert(overlay.key);
            continue;
        }
        std::vector<Mark> lines;
        bool uncertain = false;
        for (const CurveView& curve : view.curves) {
            const auto between = crossing_of(view, curve, *overlay.crossing);
            if (!between) continue;
            drawn.insert(overlay.key);
            const auto [low, high] = *between;
            lines.push_back({Kind::vertical, curve.stroke, {{halfway(panel.x, low, high), 0}}});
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
            const auto slope = rate_of(view, curve, overlay, quantity);
            if (!slope) continue;
            drawn.insert(overlay.key);
            Mark mark{.stroke = curve.stroke, .points = rate_line(view, curve, quantity, *slope)};
            if (mark.points.empty() || !slopes.insert(*slope).second) continue;
            mark.label = fmt::format("{} (slope {})", overlay.title(), short_number(*slope));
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
    figure.notes.push_back(fmt::format("{}{}, log-log slope from {} to {} (95%): {}.", quantity.name,
                                       view.title.empty() ? "" : " for " + view.title, short_number(range->first),
                                       short_number(range->second),
                                       text.empty() ? "it needs three points in that range" : text));
}

}  // namespace descent
