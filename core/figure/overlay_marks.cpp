#include "core/figure/overlay_marks.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/figure/axes.hpp"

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
void add_distinct(Panel& panel, std::vector<Mark> marks, const Overlay& overlay) {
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
        if (distinct.size() > 1 || overlay.crossing) mark.stroke.colour = colour;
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

}  // namespace

void add_guides(Panel& panel, const SweepView& view, const std::vector<const Quantity*>& shown) {
    for (const Overlay& overlay : overlays_in(view)) {
        std::vector<Mark> marks;
        for (const Guide& guide : view.theory.guides) {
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
            if (*heights.rbegin() - *heights.begin() <= 1e-9 * *heights.begin())
                mark = {Kind::horizontal, curve->stroke, {{0, *heights.begin()}}};
            marks.push_back(std::move(mark));
        }
        add_distinct(panel, std::move(marks), overlay);
    }
}

void add_crossings(Panel& panel, const SweepView& view) {
    for (const Overlay& overlay : overlays_in(view)) {
        if (!overlay.crossing || view.study.sweeps.empty()) continue;
        const Crossing& crossing = *overlay.crossing;
        std::vector<Mark> marks;
        for (const CurveView& curve : view.curves) {
            std::optional<bool> passed;
            for (const Cell& cell : curve.cells) {
                const double median = summarise(view.results, cell, *crossing.quantity, "median").centre;
                if (std::isnan(median)) continue;
                const bool passes = crossing.passes(median, cell.n);
                if (passed && passes != *passed) {
                    marks.push_back({Kind::vertical, curve.stroke, {{view.x_of(cell), 0}}, {}, crossing.label});
                    break;
                }
                passed = passes;
            }
        }
        add_distinct(panel, std::move(marks), overlay);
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
            if (curve.cells.empty()) continue;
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
    for (const Overlay& overlay : overlays_in(view)) {
        const auto has_place = [&](const PlotView& plot) {
            return std::ranges::any_of(plot.shown(), [&](const Quantity* shown) { return overlay.belongs_on(*shown); });
        };
        if (!overlay.needs_plot.empty() && std::ranges::none_of(view.study.plots(), has_place))
            notes.push_back(overlay.name + " needs a plot of " + overlay.needs_plot + ".");
        if (overlay.rate != nullptr && !drawn.contains(overlay.key) && !view.curves.empty())
            notes.push_back(overlay.why_not());
    }
}

void add_slopes(Panel& panel, const SweepView& view, const Quantity& quantity, std::vector<std::string>& notes) {
    const auto& range = view.study.view.slope;
    if (!range || !panel.y.log) return;
    std::string text;
    for (const CurveView& curve : view.curves) {
        auto [x, y] = centres(view, curve, quantity);
        for (double& value : x) {
            if (value < range->first || value > range->second) value = NAN;
        }
        const auto law = fit_power_law(x, y);
        if (!law) continue;
        Mark mark{.stroke = {curve.stroke.colour, 0, 0.45}, .label = "Fitted slope"};
        for (const double value : x) {
            if (!std::isnan(value))
                mark.points.push_back({value, std::exp(law->log_intercept + law->slope.centre * std::log(value))});
        }
        panel.marks.push_back(std::move(mark));
        text += fmt::format("{}{}: {} ± {:.2g}", text.empty() ? "" : "; ", curve.label, short_number(law->slope.centre),
                            law->slope.high - law->slope.centre);
    }
    notes.push_back(fmt::format("{}, log-log slope from {} to {} (95%): {}.", quantity.name, short_number(range->first),
                                short_number(range->second),
                                text.empty() ? "it needs three points in that range" : text));
}

}  // namespace descent
