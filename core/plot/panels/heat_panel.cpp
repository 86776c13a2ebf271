#include "core/plot/panels/heat_panel.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/plot/figure/axes.hpp"
#include "core/plot/marks/user_marks.hpp"
#include "core/plot/panels/recovery_edge.hpp"

namespace descent {
namespace {

/// The edges of the tiles along one axis: midway between the grid's values, and half a step beyond the outer ones.
std::vector<double> tile_edges(const std::vector<double>& grid, const Axis& axis) {
    std::vector<double> places = grid;
    for (double& value : places) value = std::max(axis.place(value), -1.0);
    if (places.size() == 1) return {axis.low, axis.high};
    std::vector<double> edges = {axis.value_at(1.5 * places[0] - 0.5 * places[1])};
    for (std::size_t k = 1; k < places.size(); ++k) edges.push_back(axis.value_at((places[k - 1] + places[k]) / 2));
    edges.push_back(axis.value_at(1.5 * places.back() - 0.5 * places[places.size() - 2]));
    return edges;
}

HeatMap::Tile tile_at(const std::array<double, 2>& at, double value, const std::array<std::vector<double>, 2>& grids,
                      const std::array<std::vector<double>, 2>& edges) {
    const auto i = std::ranges::lower_bound(grids[0], at[0]) - grids[0].begin();
    const auto j = std::ranges::lower_bound(grids[1], at[1]) - grids[1].begin();
    return {{edges[0][i], edges[1][j]}, {edges[0][i + 1], edges[1][j + 1]}, {at[0], at[1]}, value};
}

/// An overlay's heights as a heat map. Its grid may be finer than the curve's.
HeatMap overlay_map(const OverlayCurve& heights, const std::array<Axis, 2>& axes) {
    std::array<std::vector<double>, 2> grids;
    std::array<std::vector<double>, 2> edges;
    for (const int k : {0, 1}) {
        std::set<double> values;
        for (const auto& entry : heights.values) values.insert(entry.first.at[k]);
        grids[k].assign(values.begin(), values.end());
        edges[k] = tile_edges(grids[k], axes[k]);
    }
    HeatMap heat{.curve = heights.curve, .of_overlay = true};
    for (const auto& [where, value] : heights.values) heat.tiles.push_back(tile_at(where.at, value, grids, edges));
    return heat;
}

/// The curve's own map, and one for each of its overlays that makes one.
std::vector<Panel> maps_of(const SweepView& view, const CurveView& curve, const Quantity& quantity, Figure& figure) {
    const Study& study = view.study;
    const std::array grids = {study.sweeps[0].grid(), study.sweeps[1].grid()};
    std::array axes = {setting_axis(study, study.sweeps[0], study.view.x, grids[0]),
                       setting_axis(study, study.sweeps[1], {}, grids[1])};
    const std::array edges = {tile_edges(grids[0], axes[0]), tile_edges(grids[1], axes[1])};
    for (const int k : {0, 1}) span_axis(axes[k], edges[k], 0);
    apply_view(axes[0], study.view.x);

    HeatMap heat{.curve = curve.index};
    for (const Cell& cell : curve.cells) {
        const Summary summary = view.summary(cell, quantity);
        const double value = std::abs(summary.centre) <= view.rounding(cell, quantity) ? 0 : summary.centre;
        if (summary.arrived > 0) heat.tiles.push_back(tile_at(cell.at, value, grids, edges));
    }
    const std::string& summary = summary_of(study, curve.index, quantity);
    heat.scale.label = shown_as(quantity, summary).name;
    const std::string name = view.title.empty()        ? curve.label
                             : view.curves.size() == 1 ? view.title
                                                       : view.title + ", " + curve.label;
    Panel own{.title = name + (summary == "best" || summary == "mean" ? summary_note(summary) : ""),
              .x = axes[0],
              .y = axes[1],
              .heat = std::move(heat),
              .follows_sweep = true,
              .title_owner = {Owner::Kind::curve, curve.index}};
    if (const auto end = study.curves[curve.index].sweep_to; end && !curve.cells.empty() && !study.view.x.to) {
        const double last = std::ranges::max(curve.cells, {}, [](const Cell& cell) { return cell.at[0]; }).at[0];
        own.x.high = edges[0][std::ranges::upper_bound(grids[0], last) - grids[0].begin()];
    }
    if (shown_as(quantity, summary).recovery_of() != nullptr) {
        if (const std::string sentence = add_recovery_edge(own, view, curve, quantity); !sentence.empty())
            figure.notes.push_back(figure.fitted.emplace_back(name + ": " + sentence));
    }
    std::vector<Panel> panels = {own};
    for (const OverlayCurve& heights : view.theory.overlay_curves) {
        const bool has_map = heights.overlay->makes_map() && heights.belongs_on(quantity);
        if (heights.curve != curve.index || !has_map || !heights.has_values()) continue;
        HeatMap predicted = overlay_map(heights, axes);
        predicted.scale.label = quantity.name;
        panels.push_back({.title = heights.name() + (view.curves.size() > 1 || !view.title.empty() ? ", " + name : ""),
                          .x = axes[0],
                          .y = axes[1],
                          .heat = std::move(predicted),
                          .follows_sweep = true});
    }
    return panels;
}

/// Gives all maps one colour scale. Its range comes from the results, or from the overlays while there are no results.
void share_scale(std::vector<Panel>& panels, const Quantity& quantity, const AxisView& view) {
    Panel pooled{.y = quantity_axis({&quantity}, view), .marks = {Mark{}}};
    Mark predicted;
    for (const Panel& panel : panels) {
        for (const HeatMap::Tile& tile : panel.heat->tiles)
            (panel.heat->of_overlay ? predicted : pooled.marks[0]).points.push_back({0, tile.value});
    }
    if (pooled.marks[0].points.empty()) pooled.marks = {predicted};
    if (pooled.y.settled) {
        pooled.y.low = 0;
        pooled.y.high = 1;
    } else {
        fit_y_axis(pooled);
    }
    if (quantity.reaches_zero() && !view.from) add_floor(pooled.y, heights_of(pooled.marks));
    for (Panel& panel : panels) {
        Axis& scale = panel.heat->scale;
        pooled.y.label = scale.label;
        scale = pooled.y;
        apply_view(scale, view);
    }
}

}  // namespace

std::vector<Panel> heat_panels(const SweepView& view, const std::vector<SweepView>& rows, int index, Figure& figure) {
    const PlotView plot = view.study.plots()[index];
    std::vector<Panel> panels;
    for (int row = 0; row < std::ssize(rows); ++row) {
        for (const CurveView& curve : rows[row].curves) {
            for (Panel& panel : maps_of(rows[row], curve, *plot.shown().front(), figure)) {
                rows[row].locate(panel, index, plot, row);
                add_lines(panel, rows, rows[row]);
                panels.push_back(std::move(panel));
            }
        }
    }
    share_scale(panels, *plot.shown().front(), plot.y);
    return panels;
}

}  // namespace descent
