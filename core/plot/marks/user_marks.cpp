#include "core/plot/marks/user_marks.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/text/maths.hpp"
#include "core/base/text/spelling.hpp"
#include "core/formula/evaluator.hpp"

namespace descent {
namespace {

constexpr int formula_points = 240;

bool is_along_x(const Panel& panel) {
    return !panel.shows.empty() && !quantity_named(panel.shows.front()).has_own_axis();
}

/// On a map a formula gives the second swept value, and so cannot depend on it.
bool uses_own_result(const Line& line, const Study& study) {
    return study.sweeps.size() > 1 && !line.formula.empty() &&
           std::ranges::count(read_line_formula(line.formula).settings, study.sweeps[1].over) > 0;
}

Mark formula_mark(const Line& line, const Panel& panel, const SweepView& row) {
    const Study& study = row.study;
    const Formula formula = read_line_formula(line.formula);
    Evaluator evaluate(formula);
    const std::size_t curve = row.curves.empty() ? 0 : row.curves.front().index;
    const auto height = [&](const auto& value_of) {
        std::vector<double> values;
        for (const std::string& key : formula.settings) {
            const Value value = value_of(key);
            values.push_back(std::holds_alternative<double>(value) ? std::get<double>(value) : NAN);
        }
        const double result = evaluate(values);
        return std::isfinite(result) ? result : NAN;
    };
    const Resolved fixed = study.resolved(curve);
    if (study.sweeps.empty())
        return {.kind = Mark::Kind::horizontal,
                .points = {{0, height([&](const std::string& key) { return fixed[key]; })}}};
    Mark mark;
    if ((!study.view.rescales_x() || study.sweeps.size() > 1) && fixed.links().empty()) {
        for (int k = 0; k <= formula_points; ++k) {
            const double x = panel.x.value_at(1.0 * k / formula_points);
            if (panel.x.zero && x < panel.x.zero->scale_resumes) continue;
            mark.points.push_back({x, height([&](const std::string& key) {
                                       return key == study.sweeps[0].over ? Value(x) : fixed[key];
                                   })});
        }
        return mark;
    }
    // Linked settings and a rescaled x axis are known only at the computed points, so the formula is evaluated only
    // there.
    for (const Cell& cell : row.curves.empty() ? std::span<const Cell>() : row.curves.front().cells) {
        const Resolved here = study.resolved(curve, point_of(study, cell.at));
        if (mark.points.empty() || mark.points.back().x != row.x_of(cell))
            mark.points.push_back({row.x_of(cell), height([&](const std::string& key) { return here[key]; })});
    }
    return mark;
}

std::string not_drawn_sentence(const std::string& what, const PlotAnchor& anchor, const Study& study,
                               const std::string& row = {}) {
    const bool other_x = !anchor.over.empty() && anchor.over != study.x_meaning();
    const std::string kind = anchor.plot == fit_anchor ? "a fit" : row.empty() ? "a plot" : "a row";
    return fmt::format("{} is not drawn: it belongs on {}.", what,
                       !other_x ? kind + " that is not shown" + (row.empty() ? "" : " (" + row + ")")
                       : anchor.over.find(',') == std::string::npos ? "curves against " + anchor.over
                                                                    : "a heat map over " + anchor.over);
}

void note_unplaced_lines(Figure& figure, const Study& study) {
    const auto in_range = [](const Axis& axis, double value) { return std::abs(axis.place(value) - 0.5) <= 0.51; };
    for (int index = 0; index < std::ssize(study.view.lines); ++index) {
        const Line& line = study.view.lines[index];
        const std::string what = "The line " + in_quotes(line.label.empty() ? line.formula : as_typed(line.label));
        if (uses_own_result(line, study)) {
            figure.author_notes.push_back(
                fmt::format("{0} is not drawn: on this heat map a formula computes {1}, so it cannot contain {1}.",
                            what, study.sweeps[1].over));
            continue;
        }
        bool placed = false;
        bool seen = false;
        for (const Panel& panel : figure.panels) {
            for (const Mark& mark : panel.marks) {
                if (mark.owner.kind != Owner::Kind::line || mark.owner.index != index) continue;
                const auto in_frame = [&](const Point& point) {
                    return in_range(panel.y, point.y) &&
                           (mark.kind == Mark::Kind::horizontal || in_range(panel.x, point.x));
                };
                placed = true;
                seen = seen || std::ranges::any_of(mark.points, in_frame);
            }
        }
        if (!seen)
            figure.author_notes.push_back(placed ? what + " has no point within its plot's axes."
                                                 : not_drawn_sentence(what, line.anchor, study));
    }
}

}  // namespace

bool belongs_on_panel(const PlotAnchor& anchor, const Panel& panel, const Study& study) {
    if (panel.inset) return anchor.plot == fit_anchor;
    const bool same_plot = anchor.plot.empty() ? panel.plot == 0 : std::ranges::count(panel.shows, anchor.plot) > 0;
    return same_plot && (anchor.over.empty() || anchor.over == study.x_meaning());
}

bool belongs_on_panel(const UserMark& mark, const Panel& panel, const Study& study) {
    return belongs_on_panel(mark.anchor, panel, study) &&
           (mark.row.empty() || panel.subject.empty() || mark.row == panel.subject);
}

PlotAnchor anchor_of(const Panel& panel, const Study& study) {
    return {panel.inset ? fit_anchor : panel.shows.front(), is_along_x(panel) ? study.x_meaning() : ""};
}

std::vector<Point> points_of(const Line& line) {
    std::vector<Point> points;
    for (std::size_t k = 0; k < line.x.size(); ++k) points.push_back({line.x[k], line.y[k].value_or(NAN)});
    return points;
}

void add_lines(Panel& panel, const std::vector<SweepView>& rows, const SweepView& row) {
    const Study& study = row.study;
    if (study.view.lines.empty()) return;
    std::set<std::string> taken;
    const std::vector<const Quantity*> plotted = study.plotted();
    for (const SweepView& other : rows) {
        for (const CurveView& curve : other.curves) {
            for (const Quantity* quantity : plotted)
                taken.insert(other.stroke_by_quantity(curve, *quantity).value_or(curve.stroke).colour);
        }
    }
    for (const Stroke& stroke : curve_strokes(study)) taken.insert(stroke.colour);
    for (int index = 0; index < std::ssize(study.view.lines); ++index) {
        const Line& line = study.view.lines[index];
        const Stroke stroke = unused_stroke(index, taken);
        taken.insert(stroke.colour);
        if (!belongs_on_panel(line.anchor, panel, study)) continue;
        if (!line.formula.empty() && (!is_along_x(panel) || uses_own_result(line, study))) continue;
        Mark mark = line.formula.empty()
                        ? Mark{.kind = line.dots ? Mark::Kind::dots : Mark::Kind::line, .points = points_of(line)}
                        : formula_mark(line, panel, row);
        mark.stroke = {panel.heat ? series_stroke(1 + 2 * index).colour : stroke.colour, 1 + index % 6,
                       mark.kind == Mark::Kind::dots ? 1.6 : 0.8};
        mark.label = line.label.empty() ? line.formula : line.label;
        mark.owner = {Owner::Kind::line, index};
        panel.marks.push_back(std::move(mark));
    }
}

void add_marks(Figure& figure, const Study& study) {
    for (int index = 0; index < std::ssize(study.view.marks); ++index) {
        const UserMark& mark = study.view.marks[index];
        int passed = 0;
        const auto panel = std::ranges::find_if(figure.panels, [&](const Panel& candidate) {
            return belongs_on_panel(mark, candidate, study) && passed++ == mark.panel;
        });
        const auto kind = std::ranges::find(mark_kinds, mark.kind, &Choice::key);
        const std::string what = kind->name + (mark.text.empty() ? "" : " " + in_quotes(as_typed(mark.text)));
        if (panel == figure.panels.end()) {
            figure.author_notes.push_back(not_drawn_sentence(what, mark.anchor, study, mark.row));
            continue;
        }
        panel->annotations.push_back({static_cast<Annotation::Kind>(kind - mark_kinds.begin()),
                                      {mark.at[0], mark.at[1]},
                                      {mark.to[0], mark.to[1]},
                                      mark.text,
                                      index});
        if (!panel->marks.empty() && !panel->place_of(panel->annotations.back()))
            figure.author_notes.push_back(what + " lies outside its plot's axes.");
    }
    note_unplaced_lines(figure, study);
    for (std::size_t k = 0; k < study.view.pins.size(); ++k) {
        const Pin& pin = study.view.pins[k];
        const auto is_drawn = [&](const PinnedCurve& pinned) {
            return std::ranges::any_of(
                figure.panels, [&](const Panel& panel) { return belongs_on_panel(pinned.line.anchor, panel, study); });
        };
        if (!pin.empty() && std::ranges::none_of(pin, is_drawn))
            figure.author_notes.push_back(
                not_drawn_sentence(fmt::format("Pin {}", k + 1), pin.front().line.anchor, study));
    }
}

}  // namespace descent
