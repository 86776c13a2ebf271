#include "core/plot/marks/fitted_slopes.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/text/spelling.hpp"
#include "core/plot/figure/axes.hpp"
#include "core/plot/marks/overlay_values.hpp"

namespace descent {
namespace {

/// The curve with only those cells that lie in the range over which the slope is fitted.
CurveView within_range(const SweepView& view, CurveView curve) {
    const std::pair range = view.study.view.slope.value();
    const auto outside = [&](const Cell& cell) {
        return !(view.x_of(cell) >= range.first && view.x_of(cell) <= range.second);
    };
    while (!curve.cells.empty() && outside(curve.cells.front())) curve.cells = curve.cells.subspan(1);
    while (!curve.cells.empty() && outside(curve.cells.back())) curve.cells = curve.cells.first(curve.cells.size() - 1);
    return curve;
}

/// The slope's 95% interval, such as " ± 0.1", or a remark that there is none.
std::string interval_words(const SweepView& view, const CurveView& curve, const Quantity& quantity) {
    // The interval comes from subsets of the runs. That fails for the best run, which most subsets lack, and for bias²
    // and variance, which have an error that all runs share.
    if (summary_of(view.study, curve.index, quantity) == "best" || quantity.part_of() != nullptr)
        return " (no interval)";
    const double reach = confidence_half_width(view.study.runs, [&](const std::vector<int>& subset) {
        const auto [x, y] = log_log_points(view, curve, quantity, subset);
        return fit_power_law(x, y).value_or(PowerLaw{NAN}).slope;
    });
    return std::isnan(reach) ? " (too few runs for an interval)" : fmt::format(" ± {:.2g}", reach);
}

}  // namespace

void add_slopes(Panel& panel, const SweepView& view, const Quantity& quantity, Figure& figure) {
    const auto& range = view.study.view.slope;
    if (!range) return;
    if (view.study.sweeps.empty() || !panel.y.log) {
        const std::string note = view.study.sweeps.empty() ? "A slope needs a sweep: choose one."
                                                           : "No slope is fitted to " + quantity.name +
                                                                 ", whose axis is linear: make it logarithmic.";
        if (std::ranges::count(figure.author_notes, note) == 0)
            figure.author_notes.push_back(figure.fitted.emplace_back(note));
        return;
    }
    const std::string too_few = "a slope needs three points above 0 in that range";
    std::vector<std::string> slopes;
    for (const CurveView& whole : view.curves) {
        const CurveView curve = within_range(view, whole);
        const auto [x, y] = log_log_points(view, curve, quantity);
        const auto law = fit_power_law(x, y);
        if (!law) {
            if (!log_log_points(view, whole, quantity).first.empty()) slopes.push_back(curve.label + ": " + too_few);
            continue;
        }
        Mark mark{.stroke = {curve.stroke.colour, 0, 0.45}, .label = "Fitted slope", .drawn_for = curve.index};
        for (const double value : x)
            mark.points.push_back({value, std::exp(law->log_intercept + law->slope * std::log(value))});
        panel.marks.push_back(std::move(mark));
        slopes.push_back(curve.label + ": " + short_number(law->slope) + interval_words(view, curve, quantity));
    }
    figure.notes.push_back(figure.fitted.emplace_back(
        fmt::format("{}{}, log-log slope from {} to {} (95% interval): {}.", quantity.name,
                    view.title.empty() ? "" : " for " + view.title, short_number(range->first),
                    short_number(range->second), slopes.empty() ? too_few : joined(slopes, "; "))));
}

}  // namespace descent
