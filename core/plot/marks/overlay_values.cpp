#include "core/plot/marks/overlay_values.hpp"

#include <algorithm>
#include <cmath>

namespace descent {
namespace {

/// The range of x in which a crossing between these two cells lies. It is a single x if the cells are neighbouring
/// whole numbers, or if the model knows its threshold.
std::pair<double, double> place_between(const SweepView& view, const Crossing::Test& test, const Cell& passing,
                                        const Cell& failing) {
    const std::string& over = view.study.sweeps[0].over;
    const Threshold unknown{NAN};
    const Threshold known = test.at_own_threshold ? threshold_of(view.study, passing.curve).value_or(unknown) : unknown;
    const double from = view.x_of(passing);
    const double to = view.x_of(failing);
    const bool adjacent =
        setting_named(over).kind == Setting::Kind::whole && std::abs(passing.at[0] - failing.at[0]) <= 1;
    if (adjacent || known.at == passing.at[0]) return {from, from};
    // Whatever the x axis shows is a power of the swept value, so x is interpolated on a log scale.
    const double share = std::log(known.at / passing.at[0]) / std::log(failing.at[0] / passing.at[0]);
    if (!(share > 0 && share < 1 && known.certain)) return {std::min(from, to), std::max(from, to)};
    const double x = !view.study.view.rescales_x() ? known.at : from * std::pow(to / from, share);
    return {x, x};
}

OverlayCurve overlay_from_results(const SweepView& view, const CurveView& curve, const Overlay& overlay) {
    OverlayCurve out{&overlay, curve.index};
    if (const auto between = crossing_of(view, curve, overlay)) {
        const auto [low, high] = *between;
        const double middle = low < high && low > 0 && view.x_axis().log ? std::sqrt(low * high) : (low + high) / 2;
        out.values.emplace_back(SweepPosition{{middle, NAN}}, middle);
        out.estimated = low < high;
    }
    for (const Quantity* quantity : view.study.plotted()) {
        const auto slope = rate_of(view, curve, overlay, *quantity);
        if (!slope || !out.values.empty()) continue;
        for (const Point& point : rate_line(view, curve, *quantity, *slope))
            out.values.emplace_back(SweepPosition{{point.x, NAN}}, point.y);
    }
    return out;
}

}  // namespace

std::pair<std::vector<double>, std::vector<double>> log_log_points(const SweepView& view, const CurveView& curve,
                                                                   const Quantity& quantity,
                                                                   const std::vector<int>& subset) {
    std::pair<std::vector<double>, std::vector<double>> out;
    for (const Cell& cell : curve.cells) {
        const double centre = view.summary(cell, quantity, subset).centre;
        if (!(centre > 0) || !(view.x_of(cell) > 0) || !std::isfinite(view.x_of(cell))) continue;
        out.first.push_back(view.x_of(cell));
        out.second.push_back(centre);
    }
    return out;
}

std::vector<OverlayCurve> reference_curves(const SweepView& view, const Overlay& overlay) {
    std::vector<OverlayCurve> curves;
    if (!view.results.plan) return curves;
    for (const ReferenceFit& reference : view.results.plan->references) {
        if (reference.overlay != &overlay) continue;
        Cell cell = view.results.plan->cells[reference.cell];
        const SweepPosition position = view.position(cell);
        cell.unit = reference.unit;
        if (curves.empty() || curves.back().curve != cell.curve) curves.push_back({&overlay, cell.curve});
        if (overlay.name_for != nullptr)
            curves.back().own_name = overlay.name_for(view.results.spec(view.results.plan->cells[reference.cell]));
        const Quantity* own = overlay.as<Reference>()->quantity;
        curves.back().error = &metric::main_error(view.results.spec(cell).problem());
        const double value = view.summary(cell, own != nullptr ? *own : *curves.back().error).centre;
        curves.back().values.emplace_back(position, own == nullptr || value > 0 ? value : NAN);
    }
    return curves;
}

std::optional<double> rate_of(const SweepView& view, const CurveView& curve, const Overlay& overlay,
                              const Quantity& quantity) {
    const auto* rate = overlay.as<Rate>();
    if (!rate || curve.cells.empty() || view.theory.uncovered.contains({&overlay, curve.index})) return std::nullopt;
    if (!overlay.may_apply(view.results.spec(curve.cells.back()))) return std::nullopt;
    const std::string& over = view.study.sweeps[0].over;
    // A rate holds while all other settings stay fixed, so it does not apply if one of them is linked to the swept one.
    const Resolved values = view.study.resolved(curve.index, point_of(view.study, curve.cells.back().at));
    for (const Link& link : values.links()) {
        if (values.reads(*link.setting) && link.uses(over)) return std::nullopt;
    }
    return rate->slope(view.results.spec(curve.cells.back()), quantity, over);
}

std::vector<Point> rate_line(const SweepView& view, const CurveView& curve, const Quantity& quantity, double slope) {
    const auto [x, y] = log_log_points(view, curve, quantity);
    std::vector<Point> points;
    if (x.size() < 2) return points;
    const std::size_t start = (x.size() - 1) / 2;
    for (std::size_t k = start; k < x.size(); ++k)
        points.push_back({x[k], 1.5 * y[start] * std::pow(x[k] / x[start], slope)});
    return points;
}

std::optional<std::pair<double, double>> crossing_of(const SweepView& view, const CurveView& curve,
                                                     const Overlay& overlay) {
    const Cell* last = nullptr;
    bool passed = false;
    for (const Cell& cell : curve.cells) {
        if (!overlay.as<Crossing>() || !overlay.may_apply(view.results.spec(cell))) continue;
        const Crossing::Test test = overlay.as<Crossing>()->test_for(view.results.spec(cell));
        const double median = summarise(view.results, cell, *test.quantity, "median").centre;
        if (std::isnan(median)) continue;
        const bool passes = test.passes(median, cell.n);
        if (last != nullptr && passes != passed)
            return passes ? place_between(view, test, cell, *last) : place_between(view, test, *last, cell);
        last = &cell;
        passed = passes;
    }
    return std::nullopt;
}

std::vector<OverlayCurve> overlay_values(Study study, const Results& results, const Theory& theory) {
    for (Curve& curve : study.curves) curve.hidden = false;
    study.view.x_measure = View{}.x_measure;
    const SweepView view(study, results, theory);
    std::vector<OverlayCurve> curves;
    for (const Overlay& overlay : overlays_named(study.view.overlays)) {
        std::ranges::copy_if(view.theory.overlay_curves, std::back_inserter(curves),
                             [&](const OverlayCurve& heights) { return heights.overlay == &overlay; });
        std::ranges::move(reference_curves(view, overlay), std::back_inserter(curves));
        for (const CurveView& curve : view.curves) {
            if (study.sweeps.size() == 1) curves.push_back(overlay_from_results(view, curve, overlay));
        }
    }
    std::ranges::stable_sort(curves, {}, &OverlayCurve::curve);
    return curves;
}

}  // namespace descent
