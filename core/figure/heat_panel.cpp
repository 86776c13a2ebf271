#include "core/figure/heat_panel.hpp"

#include <algorithm>

#include "core/figure/axes.hpp"

namespace descent {
namespace {

/// Where the tiles around the grid's values meet, and where the outer ones end.
std::vector<double> tile_edges(const std::vector<double>& grid, const Axis& axis) {
    std::vector<double> places;
    places.reserve(grid.size());
    for (const double value : grid) places.push_back(std::max(axis.place(value), -1.0));
    if (places.size() == 1) return {axis.low, axis.high};
    std::vector<double> edges = {axis.value_at(1.5 * places[0] - 0.5 * places[1])};
    for (std::size_t k = 1; k < places.size(); ++k) edges.push_back(axis.value_at((places[k - 1] + places[k]) / 2));
    edges.push_back(axis.value_at(1.5 * places.back() - 0.5 * places[places.size() - 2]));
    return edges;
}

}  // namespace

std::vector<Panel> heat_panels(const SweepView& view, const PlotView& plot) {
    const Study& study = view.study;
    const Quantity& quantity = *plot.shown().front();
    const std::array grids = {study.sweeps[0].grid(), study.sweeps[1].grid()};
    std::array axes = {setting_axis(study, study.sweeps[0], study.view.x, grids[0]),
                       setting_axis(study, study.sweeps[1], {}, grids[1])};
    const std::array edges = {tile_edges(grids[0], axes[0]), tile_edges(grids[1], axes[1])};
    for (const int k : {0, 1}) span_axis(axes[k], edges[k], 0);
    apply_view(axes[0], study.view.x);

    std::vector<Panel> panels;
    Panel pooled{.y = quantity_axis({&quantity}, plot.y), .marks = {Mark{}}};
    for (const CurveView& curve : view.curves) {
        HeatMap heat{.curve = curve.index};
        for (const Cell& cell : curve.cells) {
            const Summary summary = view.summary(cell, quantity);
            if (summary.arrived == 0) continue;
            const auto i = std::ranges::lower_bound(grids[0], cell.at[0]) - grids[0].begin();
            const auto j = std::ranges::lower_bound(grids[1], cell.at[1]) - grids[1].begin();
            heat.tiles.push_back({{edges[0][i], edges[1][j]},
                                  {edges[0][i + 1], edges[1][j + 1]},
                                  {cell.at[0], cell.at[1]},
                                  summary.centre});
            pooled.marks[0].points.push_back({0, summary.centre});
        }
        panels.push_back(
            {.title = curve.label, .x = axes[0], .y = axes[1], .heat = std::move(heat), .follows_sweep = true});
    }
    if (pooled.y.settled) {
        pooled.y.low = 0;
        pooled.y.high = 1;
    } else {
        fit_y_axis(pooled);
    }
    for (Panel& panel : panels) {
        Axis& scale = panel.heat->scale = pooled.y;
        const std::string& summary = summary_of(study, panel.heat->curve, quantity);
        scale.label = shown_as(quantity, summary).name;
        if (summary == "best" || summary == "mean") panel.title += summary == "best" ? " (best run)" : " (mean)";
        apply_view(scale, plot.y);
    }
    return panels;
}

}  // namespace descent
