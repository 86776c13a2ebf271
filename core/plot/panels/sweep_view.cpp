#include "core/plot/panels/sweep_view.hpp"

#include <algorithm>
#include <set>

#include "core/base/text/spelling.hpp"
#include "core/learning/losses/loss.hpp"
#include "core/plot/figure/axes.hpp"

namespace descent {
namespace {

/// A stroke for each distinct label, so that a colour means the same in every row.
std::map<std::string, Stroke> strokes_by_label(const Study& study, const std::vector<Facet>& rows) {
    std::vector<std::string> labels;
    std::map<std::string, std::string> given;
    std::set<int> seen;
    std::set<std::string> taken;
    for (const Facet& row : rows) {
        for (std::size_t k = 0; k < row.curves.size(); ++k) {
            if (std::ranges::count(labels, row.labels[k]) == 0) labels.push_back(row.labels[k]);
            const std::string colour = lower_case(study.curves[row.curves[k]].colour);
            if (seen.insert(row.curves[k]).second && !colour.empty() && given.emplace(row.labels[k], colour).second)
                taken.insert(colour);
        }
    }
    std::map<std::string, Stroke> out;
    for (int k = 0; k < std::ssize(labels); ++k) {
        Stroke& stroke = out[labels[k]] = series_stroke(k);
        stroke.colour = given.contains(labels[k]) ? given.at(labels[k]) : unused_stroke(k, taken).colour;
        taken.insert(stroke.colour);
    }
    return out;
}

}  // namespace

SweepView::SweepView(const Study& of, const Results& with, const Theory& given)
    : study(of), results(with), theory(given.plan == with.plan ? given : no_theory), usual_summary(of.view.summary) {
    if (!results.plan) return;
    const std::vector<std::string> labels = study.labels();
    const std::vector<Stroke> strokes = curve_strokes(study);
    for (int index = 0; index < std::ssize(study.curves); ++index) {
        if (study.curves[index].hidden) continue;
        const std::span<const Cell> cells = results.plan->cells_of(index);
        const auto first_cell = static_cast<int>(cells.data() - results.plan->cells.data());
        curves.push_back({index, labels[index], strokes[index], first_cell, cells});
    }
}

std::vector<SweepView> SweepView::rows() const {
    if (study.view.facet.empty() || curves.empty()) return {*this};
    const std::vector<Facet> facets = facets_of(study);
    const std::map<std::string, Stroke> strokes = strokes_by_label(study, facets);
    std::vector<SweepView> out;
    for (const Facet& own_row : facets) {
        SweepView row = *this;
        row.curves.clear();
        row.title = own_row.title;
        row.facet = std::make_shared<const Facet>(own_row);
        row.one_label = strokes.size() == 1;
        std::set<std::string> used_summaries;
        for (std::size_t k = 0; k < own_row.curves.size(); ++k) {
            const CurveView* own = curve(own_row.curves[k]);
            if (own == nullptr) continue;
            row.curves.push_back(
                {own->index, own_row.labels[k], strokes.at(own_row.labels[k]), own->first_cell, own->cells});
            used_summaries.insert(summary_of(study, own->index));
        }
        if (used_summaries.size() == 1 && !used_summaries.contains(usual_summary) && !row.title.empty() &&
            study.sweeps.size() < 2) {
            row.usual_summary = *used_summaries.begin();
            row.title += summary_note(row.usual_summary);
        }
        if (!row.curves.empty()) out.push_back(std::move(row));
    }
    return out;
}

std::optional<Stroke> SweepView::stroke_by_quantity(const CurveView& curve, const Quantity& quantity) const {
    const auto has_several = [](const PlotView& plot) { return plot.show.size() > 1; };
    if (curves.size() > 1 || !one_label || std::ranges::none_of(study.view.plots, has_several)) return std::nullopt;
    std::set<std::string> taken = {curve.stroke.colour};
    Stroke stroke{curve.stroke.colour};
    for (const Quantity* earlier : study.view.shown()) {
        if (*earlier == quantity) break;
        stroke = unused_stroke(static_cast<int>(taken.size()), taken);
        taken.insert(stroke.colour);
    }
    return stroke;
}

double SweepView::rounding(const Cell& cell, const Quantity& quantity) const {
    if (!quantity.reaches_zero()) return 0;
    // An exact classifier's margins are right to about six digits.
    if (const Loss& loss = *results.spec(cell).learner().loss; !quantity.squared_error() && !loss.quadratic)
        return loss.never_reaches_zero ? 0 : 1e-6;
    double null = 0;
    for (const OverlayCurve& heights : theory.overlay_curves) {
        if (heights.overlay->scales_axes() && heights.curve == cell.curve && !heights.values.empty())
            null = std::fmax(0, std::fmin(heights.values.front().second, heights.values.back().second));
    }
    return rounding_share * (null + results.spec(cell).problem().noise_variance());
}

void SweepView::locate(Panel& panel, int plot, const PlotView& shown, int row_number) const {
    panel.plot = plot;
    panel.shows = shown.show;
    panel.row = row_number;
    if (facet) panel.subject = facet->subject;
}

const CurveView* SweepView::curve(int index) const {
    const auto found = std::ranges::find(curves, index, &CurveView::index);
    return found == curves.end() ? nullptr : &*found;
}

double SweepView::x_of(int curve, const SweepPosition& position) const {
    if (study.sweeps.empty()) return curve + 1;
    if (!study.view.rescales_x() || study.sweeps.size() > 1) return position.at[0];
    if (study.view.x_is_samples_per_dimension()) return position.n / std::pow(position.d, study.view.x_power);
    return study.view.x_is_compute() ? position.compute : position.parameters / position.n;
}

Axis SweepView::x_axis() const {
    std::vector<double> values;
    for (const CurveView& curve : curves) {
        for (const Cell& cell : curve.cells) values.push_back(x_of(cell));
    }
    if (study.sweeps.empty())
        return {"Curve", false, 0.4, static_cast<double>(study.curves.size()) + 0.6, true, true, true};
    if (values.empty()) values = study.sweeps[0].grid();
    Axis axis = setting_axis(study, study.sweeps[0], study.view.x, values);
    if (study.view.rescales_x() && study.sweeps.size() == 1) {
        axis.whole = false;
        const std::string power = study.view.x_power == 1   ? ""
                                  : study.view.x_power == 2 ? "²"
                                  : study.view.x_power == 3 ? "³"
                                                            : "^" + number_text(study.view.x_power);
        axis.label = study.view.x_is_samples_per_dimension() ? "n ÷ d" + power
                     : study.view.x_is_compute()             ? "Compute (parameters × steps × batch)"
                                                             : "Parameters ÷ n";
    }
    apply_view(axis, study.view.x);
    return axis;
}

double SweepView::null_risk() const {
    double largest = 0;
    for (const OverlayCurve& heights : theory.overlay_curves) {
        if (!heights.overlay->scales_axes() || curve(heights.curve) == nullptr) continue;
        for (const auto& entry : heights.values) largest = std::fmax(largest, entry.second);
    }
    return largest;
}

std::string point_words(const Study& study, const Cell& cell, std::size_t axis) {
    const std::vector<double> all = swept_values(study, cell.curve, axis);
    const auto here = std::ranges::lower_bound(all, cell.at[axis]);
    const std::vector<Value> neighbours(here - (here != all.begin() ? 1 : 0),
                                        here + std::min<std::ptrdiff_t>(2, all.end() - here));
    return setting_words(setting_named(study.sweeps[axis].over), cell.at[axis],
                         study.resolved(cell.curve).stated_problem(), neighbours);
}

std::string shown_name(const Study& study, const Quantity& quantity) {
    return quantity.name + (shown_with_its_parts(study, quantity) ? " (mean)" : "");
}

std::vector<Stroke> curve_strokes(const Study& study) {
    const std::vector<Facet> rows = facets_of(study);
    const std::map<std::string, Stroke> strokes = strokes_by_label(study, rows);
    std::vector<Stroke> out(study.curves.size());
    std::set<int> seen;
    for (const Facet& row : rows) {
        for (std::size_t k = 0; k < row.curves.size(); ++k) {
            if (seen.insert(row.curves[k]).second) out[row.curves[k]] = strokes.at(row.labels[k]);
        }
    }
    return out;
}

Stroke unused_stroke(int from, const std::set<std::string>& taken) {
    for (int k = from; k < from + palette_size; ++k) {
        if (!taken.contains(series_stroke(k).colour)) return series_stroke(k);
    }
    return series_stroke(from);
}

std::string summary_note(const std::string& summary) {
    return " (" + (summary == "best" ? "best run" : summary) + ")";
}

Axis quantity_axis(const std::vector<const Quantity*>& shown, const AxisView& view) {
    Axis axis;
    for (const Quantity* quantity : shown) axis.label += (axis.label.empty() ? "" : ", ") + quantity->name;
    if (shown.size() > 1 && std::ranges::all_of(shown, &Quantity::squared_error)) axis.label = "Mean squared error";
    const std::string& together = shown.front()->together;
    if (shown.size() > 1 && !together.empty() &&
        std::ranges::count(shown, together, &Quantity::together) == std::ssize(shown))
        axis.label = together;
    using enum Quantity::Kind;
    const bool shares = std::ranges::count(shown, share, &Quantity::kind) == std::ssize(shown);
    const Quantity::Kind first = shown.front()->kind;
    const bool linear = shares || first == count || first == share_wrong ||
                        std::ranges::count(shown, signed_number, &Quantity::kind) > 0;
    axis.log = view.scale == "auto" ? !linear : view.scale == "log";
    if (shares && !axis.log) {
        axis.low = -0.03;
        axis.high = 1.06;
        axis.settled = axis.has_data = true;
    }
    return axis;
}

Axis setting_axis(const Study& study, const Sweep& sweep, const AxisView& view, const std::vector<double>& values) {
    const Setting& setting = setting_named(sweep.over);
    const std::set<double> distinct(values.begin(), values.end());
    const bool zero = distinct.contains(0) && distinct.size() > 1;
    // A logarithmic sweep that includes 0 gets a linear axis, unless its least positive value would be drawn almost on
    // top of 0.
    const bool crowded =
        zero && 2 * *std::next(distinct.begin()) * static_cast<double>(distinct.size()) < *distinct.rbegin();
    Axis axis{
        .label = study.title_of(setting),
        .log = view.scale == "auto" ? sweep.logarithmic && (crowded || !distinct.contains(0)) : view.scale == "log",
        .whole = setting.kind == Setting::Kind::whole,
        .settled = true};
    (zero && axis.log) ? span_log_axis_with_zero(axis, values) : span_axis(axis, values);
    return axis;
}

}  // namespace descent
