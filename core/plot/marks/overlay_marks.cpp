#include "core/plot/marks/overlay_marks.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/text/spelling.hpp"
#include "core/plot/figure/axes.hpp"
#include "core/plot/marks/overlay_values.hpp"

namespace descent {
namespace {

using Kind = Mark::Kind;

/// Adds an overlay's marks, one for each curve, without duplicates. A line that all curves share is drawn once, in
/// black or grey. Otherwise each line has its curve's colour.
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
    const bool shared = distinct.size() == 1 && !overlay.as<Crossing>() && of_all_curves;
    const auto* height = overlay.as<Height>();
    for (Mark& mark : distinct) {
        const std::string& shared_colour = overlay.pen.muted ? muted : ink;
        mark.stroke = {shared ? shared_colour : mark.stroke.colour, overlay.pen.dash, overlay.pen.width};
        if (shared) mark.drawn_for = -1;
        mark.baseline = shared && mark.kind == Kind::horizontal && height && height->baseline;
        panel.marks.push_back(std::move(mark));
    }
}

/// Whether the crossing's test passes in at least nine runs of ten, and also in the run that the inspector shows.
bool passes_reliably(const Results& results, const Cell& cell, const Crossing& crossing, std::optional<int> shown) {
    const Crossing::Test test = crossing.test_for(results.spec(cell));
    int failing = 0;
    for (int run = 0; run < results.plan->runs; ++run) {
        const auto& row = results.row(cell, run);
        if (!row || row->status != Status::ok || test.passes(row->metrics[*test.quantity], cell.n)) continue;
        if (run == shown) return false;
        ++failing;
    }
    return 10 * failing <= results.plan->runs;
}

constexpr double unbounded = 1e299;

/// Returns the x from which on every point passes reliably. That may lie beyond `crossing_at`, where the median starts
/// to pass but many runs still fail.
double edge_of_reliable_side(const Axis& axis, const SweepView& view, const CurveView& curve, const Crossing& crossing,
                             double crossing_at, bool passes_on_right) {
    const double sign = passes_on_right ? 1 : -1;
    const std::optional<int> shown = typical_run(view.results);
    std::map<double, bool> beyond;
    for (const Cell& cell : curve.cells) {
        if (sign * view.x_of(cell) >= sign * crossing_at)
            beyond[sign * view.x_of(cell)] = passes_reliably(view.results, cell, crossing, shown);
    }
    const auto failing = std::find_if(beyond.rbegin(), beyond.rend(), [](const auto& point) { return !point.second; });
    if (failing == beyond.rend()) return crossing_at;
    if (failing == beyond.rbegin()) return sign * unbounded;
    return axis.halfway(sign * failing->first, sign * std::prev(failing)->first);
}

/// Labels the two sides of the crossing, and shades the one that passes. A range of x in which the curves or their runs
/// disagree gets no label. Returns whether any curve crosses.
bool name_sides(Panel& panel, const SweepView& view, const Overlay& overlay) {
    const auto& crossing = std::get<Crossing>(overlay.shape);
    std::set<double> places;
    bool passes_on_right = true;
    for (const CurveView& curve : view.curves) {
        const auto between = crossing_of(view, curve, overlay);
        if (!between) continue;
        const auto room = [&](const Cell& cell) {
            const FitSpec& spec = view.results.spec(cell);
            return spec.learner().capacity(spec.problem()) / cell.n;
        };
        const Cell& first = curve.cells.front();
        const Cell& last = curve.cells.back();
        passes_on_right = (room(last) > room(first)) == (view.x_of(last) > view.x_of(first));
        const double at = panel.x.halfway(between->first, between->second);
        places.insert({at, edge_of_reliable_side(panel.x, view, curve, crossing, at, passes_on_right)});
    }
    if (places.empty()) return false;
    for (const bool right : {false, true}) {
        const auto [from, to] = right ? std::pair(*places.rbegin(), unbounded) : std::pair(-unbounded, *places.begin());
        const bool passes = right == passes_on_right;
        if (from == to) continue;
        panel.annotations.push_back({.kind = Annotation::Kind::region,
                                     .at = {from, -unbounded},
                                     .to = {to, unbounded},
                                     .text = crossing.sides[passes ? 1 : 0],
                                     .shaded = passes});
    }
    return true;
}

}  // namespace

void add_overlay_curves(Panel& panel, const SweepView& view, const std::vector<const Quantity*>& shown) {
    for (const Overlay& overlay : overlays_named(view.study.view.overlays)) {
        std::vector<Mark> marks;
        std::vector<std::string> owners;
        const std::vector<OverlayCurve> references = reference_curves(view, overlay);
        for (const OverlayCurve& computed : overlay.as<Reference>() ? references : view.theory.overlay_curves) {
            const CurveView* curve = view.curve(computed.curve);
            const auto has_place = [&](const Quantity* quantity) {
                return computed.belongs_on(shown_as(*quantity, summary_of(view.study, computed.curve)));
            };
            if (computed.overlay != &overlay || curve == nullptr || std::ranges::none_of(shown, has_place)) continue;
            Mark mark{.stroke = curve->stroke};
            std::set<double> heights;
            for (const auto& [position, value] : computed.values) {
                mark.points.push_back({view.x_of(computed.curve, position), value});
                if (!std::isnan(value)) heights.insert(value);
            }
            if (heights.empty() || *heights.rbegin() == 0) continue;
            // A horizontal line spans the whole plot, so it is used only if the overlay has that value at every point.
            const bool gaps = !overlay.on_by_default &&
                              std::ranges::any_of(mark.points, [](const Point& point) { return std::isnan(point.y); });
            if (!gaps && *heights.rbegin() - *heights.begin() <= 1e-9 * *heights.begin())
                mark = {Kind::horizontal, curve->stroke, {{0, *heights.begin()}}};
            mark.label = computed.name();
            mark.drawn_for = computed.curve;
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
    for (const Overlay& overlay : overlays_named(view.study.view.overlays)) {
        const auto* crossing = overlay.as<Crossing>();
        if (!crossing || view.study.sweeps.empty()) continue;
        if (!crossing->sides[0].empty()) {
            if (name_sides(panel, view, overlay)) drawn.insert(overlay.key);
            continue;
        }
        std::vector<Mark> lines;
        std::set<std::string> uncertain;
        for (const CurveView& curve : view.curves) {
            const auto between = crossing_of(view, curve, overlay);
            if (!between) continue;
            drawn.insert(overlay.key);
            const auto [low, high] = *between;
            lines.push_back({Kind::vertical, curve.stroke, {{low == high ? low : panel.x.halfway(low, high), 0}}});
            lines.back().label = crossing->test_for(view.results.spec(curve.cells.front())).label;
            if (low == high) continue;
            uncertain.insert(lines.back().label);
            const Mark shade{Kind::band,
                             {curve.stroke.colour, 0, 1, 0.07},
                             {{low, -unbounded}, {high, -unbounded}},
                             {unbounded, unbounded}};
            if (std::ranges::count(panel.marks, shade.points, &Mark::points) == 0)
                panel.marks.insert(panel.marks.begin(), shade);
        }
        for (Mark& line : lines) line.label += uncertain.contains(line.label) ? " (somewhere in the shaded range)" : "";
        add_distinct(panel, std::move(lines), overlay);
    }
}

void add_rates(Panel& panel, const SweepView& view, const Quantity& quantity, std::set<std::string>& drawn) {
    const Study& study = view.study;
    if (study.sweeps.empty() || study.view.x_is_parameters_per_sample() || study.view.x_is_compute()) return;
    for (const Overlay& overlay : overlays_named(view.study.view.overlays)) {
        std::vector<Mark> marks;
        std::set<double> slopes;
        for (const CurveView& curve : view.curves) {
            const auto slope = rate_of(view, curve, overlay, quantity);
            if (!slope) continue;
            drawn.insert(overlay.key);
            Mark mark{
                .stroke = curve.stroke, .points = rate_line(view, curve, quantity, *slope), .drawn_for = curve.index};
            if (mark.points.empty() || !slopes.insert(*slope).second) continue;
            mark.label = fmt::format("{} (slope {})", overlay.title(), short_number(*slope));
            marks.push_back(std::move(mark));
        }
        add_distinct(panel, std::move(marks), overlay);
    }
}

void note_missing_overlays(const SweepView& view, const std::set<std::string>& drawn, std::vector<std::string>& notes) {
    if (view.curves.empty() || view.study.sweeps.size() > 1) return;
    for (const Overlay& overlay : overlays_named(view.study.view.overlays)) {
        const bool decided = overlay.as<Rate>() || (overlay.as<Crossing>() && view.results.complete());
        if (decided && !drawn.contains(overlay.key)) notes.push_back(overlay.why_not(view.study.resolved(0)));
    }
}

}  // namespace descent
