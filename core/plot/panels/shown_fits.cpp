#include "core/plot/panels/shown_fits.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/text/spelling.hpp"

namespace descent {
namespace {

/// If all panels of the row show the same thing, gives them one y range, or one colour bar if they are maps.
void share_y(std::span<Panel> row) {
    const auto like_first = [&](const Panel& panel) {
        const Panel& first = row.front();
        return panel.heat ? first.heat && panel.y == first.y
                          : !first.heat && !panel.marks.empty() && panel.y.measures_same_as(first.y);
    };
    if (!std::ranges::all_of(row, like_first)) return;
    const auto values = [](Panel& panel) -> Axis& { return panel.heat ? panel.heat->scale : panel.y; };
    Axis widest = values(row.front());
    for (Panel& panel : row) widest.widen_to(values(panel));
    for (Panel& panel : row) {
        values(panel) = widest;
        panel.shares_y = &panel != row.data();
    }
}

void letter_point(Panel& panel, const Point& point, const std::string& letter) {
    const auto same = std::ranges::find_if(panel.annotations, [&](const Annotation& other) {
        return other.kind == Annotation::Kind::letter && other.at == point;
    });
    if (same != panel.annotations.end()) return same->letters.push_back(letter);
    // The letter goes above the line, or below it where the line has a dip.
    Point away{0, 1};
    for (const Mark& mark : panel.marks) {
        const auto here = std::ranges::find(mark.points, point);
        if (mark.quantity.empty() || here == mark.points.end() || here == mark.points.begin() ||
            here + 1 == mark.points.end())
            continue;
        if (panel.y.place((here - 1)->y) + panel.y.place((here + 1)->y) > 2 * panel.y.place(point.y) + 0.02)
            away.y = -1;
    }
    panel.annotations.push_back({.kind = Annotation::Kind::letter, .at = point, .to = away, .letters = {letter}});
    panel.marks.push_back({Mark::Kind::dots, {panel.heat ? white : ink, 0, 1.2, 1, Symbol::circle}, {point}});
}

}  // namespace

const Cell* cell_of(const Study& study, std::span<const Cell> cells, const ShownFit& fit) {
    if (cells.empty() || fit.at.size() != study.sweeps.size() ||
        !std::ranges::all_of(fit.at, [&](const auto& entry) { return study.sweeps_over(entry.first); }))
        return nullptr;
    return &*std::ranges::min_element(cells, {}, [&](const Cell& cell) {
        double distance = 0;
        for (std::size_t axis = 0; axis < study.sweeps.size(); ++axis)
            distance += study.sweeps[axis].distance(cell.at[axis], fit.at.at(study.sweeps[axis].over));
        return distance;
    });
}

const Cell* cell_at_cursor(const Study& study, std::span<const Cell> cells) {
    if (cells.empty()) return nullptr;
    const Resolved values = study.resolved(cells.front().curve);
    ShownFit here;
    for (const Sweep& sweep : study.sweeps) here.at[sweep.over] = number_or_zero(values[sweep.over]);
    return cell_of(study, cells, here);
}

std::vector<ChosenFit> chosen_fits(const Study& study, const Results& results) {
    std::vector<ChosenFit> out;
    if (std::ranges::all_of(study.curves, [](const Curve& curve) { return curve.fits.empty(); })) return out;
    const SweepView view(study, results);
    for (const CurveView& curve : view.curves) {
        for (const ShownFit& fit : study.curves[curve.index].fits) {
            const Cell* cell = cell_of(study, curve.cells, fit);
            if (cell == nullptr) continue;
            const PlannedFit& unit = results.plan->units[cell->unit];
            const int run = std::min(fit.run, study.runs - 1);
            std::string subject;
            for (const auto& [key, value] : fit.at) subject += fmt::format("{} = {}, ", key, number_text(value));
            subject += fmt::format("run {}", fit.run);
            std::string key =
                fmt::format("{} {} {} {} {}", study.seed, run, curve.stroke.colour, unit.absent, unit.key);
            if (!fit.view.empty()) {
                const std::string which = fit.view + (fit.at_step ? fmt::format(" at step {}", *fit.at_step) : "");
                subject += ", " + which;
                key += " " + which;
                for (const Cell& other : curve.cells) key += results.plan->units[other.unit].key;  // It may show them.
            }
            out.push_back({cell, run, curve.stroke.colour, key, subject, fit});
        }
    }
    return out;
}

std::string fit_title(const SweepView& view, const Cell& cell, int run, bool named) {
    std::vector<std::string> parts;
    if (named || view.study.sweeps.empty()) parts.push_back(view.curve(cell.curve)->label);
    for (std::size_t axis = 0; axis < view.study.sweeps.size(); ++axis)
        parts.push_back(point_words(view.study, cell, axis));
    if (run > 0) parts.push_back(fmt::format("run {}", run));
    return joined(parts, ", ");
}

std::optional<Point> point_on(const Panel& panel, const SweepView& view, const Cell& cell) {
    if (!panel.follows_sweep) return std::nullopt;
    if (panel.heat)
        return panel.heat->curve == cell.curve ? std::optional(Point{cell.at[0], cell.at[1]}) : std::nullopt;
    for (const Mark& mark : panel.marks) {
        const auto point = std::ranges::find(mark.points, view.x_of(cell), &Point::x);
        if (mark.curve != cell.curve || mark.quantity.empty() || point == mark.points.end()) continue;
        if (std::isnan(point->y) && view.summary(cell, quantity_named(mark.quantity)).failures == 0) continue;
        // A point beyond the range is shown at the edge, and a point that failed is shown at its cross.
        const double place = std::isnan(point->y) ? 0.97 : panel.y.place(point->y);
        return Point{point->x, place >= 0 && place <= 1 && !std::isnan(point->y)
                                   ? point->y
                                   : panel.y.value_at(std::clamp(place, 0.0, 1.0))};
    }
    return std::nullopt;
}

void add_cursor(Panel& panel, const SweepView& view, const Cell& cell) {
    if (!panel.follows_sweep) return;
    if (!panel.heat) panel.marks.push_back({Mark::Kind::vertical, {ink, 0, 0.6, 0.55}, {{view.x_of(cell), 0}}});
    if (const auto point = point_on(panel, view, cell))
        panel.marks.push_back({Mark::Kind::dots, {panel.heat ? white : ink, 0, 1.6, 1, Symbol::circle}, {*point}});
}

void add_fits(Figure& figure, const SweepView& view, const FitPanels& fits,
              const std::function<std::string(std::size_t panel)>& letter_of) {
    const std::vector<ChosenFit> chosen = chosen_fits(view.study, view.results);
    std::size_t asked = 0;
    for (const CurveView& curve : view.curves) asked += view.study.curves[curve.index].fits.size();
    if (asked > chosen.size())
        figure.author_notes.push_back(fmt::format(
            "Single fits that were chosen for another sweep are not shown ({} in all).", asked - chosen.size()));
    if (chosen.empty()) return;

    const std::size_t plots = figure.panels.size();
    const int first_row = figure.panels.back().row + 1;
    for (int k = 0; k < std::ssize(chosen); ++k) {
        const ChosenFit& fit = chosen[k];
        const std::size_t first = figure.panels.size();
        const Figure own = fits.contains(fit.key) ? fits.at(fit.key) : Figure{.panels = {Panel::saying("Fitting…")}};
        const std::string title = fit_title(view, *fit.cell, own.of_one_run ? fit.run : 0, view.curves.size() > 1);
        for (Panel panel : own.panels) {
            panel.title = panel.title.empty()            ? title
                          : figure.panels.size() > first ? panel.title
                                                         : title + ": " + panel.title;
            panel.subject = fit.subject;
            panel.inset = true;
            panel.chosen_fit = k;
            panel.plot = -1;
            figure.panels.push_back(std::move(panel));
        }
        std::ranges::copy_if(own.notes, std::back_inserter(figure.notes),
                             [&](const std::string& note) { return std::ranges::count(figure.notes, note) == 0; });
        std::ranges::copy(own.author_notes, std::back_inserter(figure.author_notes));
        for (std::size_t above = 0; above < plots; ++above) {
            if (const auto point = point_on(figure.panels[above], view, *fit.cell))
                letter_point(figure.panels[above], *point, letter_of(first));
        }
    }
    const std::span<Panel> added = std::span(figure.panels).subspan(plots);
    const std::size_t rows = (added.size() + 3) / 4;
    const std::size_t each = (added.size() + rows - 1) / rows;
    for (std::size_t k = 0; k < added.size(); ++k) added[k].row = first_row + static_cast<int>(k / each);
    const auto like_first = [&](const ChosenFit& fit) { return fit.asked.view == chosen.front().asked.view; };
    if (added.size() > chosen.size() || !std::ranges::all_of(chosen, like_first)) return;
    for (std::size_t first = 0; first < added.size(); first += each)
        share_y(added.subspan(first, std::min(each, added.size() - first)));
}

}  // namespace descent
