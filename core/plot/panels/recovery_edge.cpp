#include "core/plot/panels/recovery_edge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <utility>

#include "core/math/statistics.hpp"

namespace descent {
namespace {

/// The share of runs that recover, by a tile's two swept values.
using Shares = std::map<std::pair<double, double>, double>;

/// Marching squares, between the tiles' centres. A share of exactly a half counts as above.
std::vector<Point> half_contour(const Panel& map, const Shares& shares,
                                const std::array<std::vector<double>, 2>& grids) {
    const auto between = [](const Axis& axis, double from, double to, double part) {
        return from == to ? from : axis.value_at(std::lerp(axis.place(from), axis.place(to), part));
    };
    std::vector<Point> out;
    for (std::size_t i = 0; i + 1 < grids[0].size(); ++i) {
        for (std::size_t j = 0; j + 1 < grids[1].size(); ++j) {
            const std::array<std::pair<double, double>, 4> corners = {{{grids[0][i], grids[1][j]},
                                                                       {grids[0][i + 1], grids[1][j]},
                                                                       {grids[0][i + 1], grids[1][j + 1]},
                                                                       {grids[0][i], grids[1][j + 1]}}};
            if (!std::ranges::all_of(corners, [&](const auto& corner) { return shares.contains(corner); })) continue;
            for (std::size_t side = 0; side < 4; ++side) {
                const auto& from = corners.at(side);
                const auto& to = corners.at((side + 1) % 4);
                if ((shares.at(from) < 0.5) == (shares.at(to) < 0.5)) continue;
                const double part = (0.5 - shares.at(from)) / (shares.at(to) - shares.at(from));
                out.push_back(
                    {between(map.x, from.first, to.first, part), between(map.y, from.second, to.second, part)});
                if (out.size() % 3 == 2) out.push_back({NAN, NAN});
            }
        }
    }
    return out;
}

/// For each d, the value of the other setting at which half of the runs recover; NaN if there is none. `across` is the
/// index of the sweep over d.
std::vector<double> half_recovery_for_each_d(const Shares& shares, const std::array<std::vector<double>, 2>& grids,
                                             std::size_t across) {
    std::vector<double> needed;
    for (const double d : grids.at(across)) {
        std::vector<double> values;
        std::vector<double> row;
        for (const double value : grids.at(1 - across)) {
            const auto found = shares.find(across == 0 ? std::pair(d, value) : std::pair(value, d));
            if (found == shares.end() || value <= 0) continue;
            values.push_back(value);
            row.push_back(found->second);
        }
        needed.push_back(half_recovery_point(values, row).value_or(NAN));
    }
    return needed;
}

}  // namespace

std::optional<double> half_recovery_point(const std::vector<double>& values, const std::vector<double>& shares) {
    // Pool adjacent violators: neighbours that decrease are replaced by their mean.
    std::vector<std::pair<double, std::size_t>> pools;
    const auto mean = [](const auto& pool) { return pool.first / static_cast<double>(pool.second); };
    for (const double share : shares) {
        pools.emplace_back(share, 1);
        while (pools.size() > 1 && mean(pools[pools.size() - 2]) > mean(pools.back())) {
            const auto [sum, count] = pools.back();
            pools.pop_back();
            pools.back() = {pools.back().first + sum, pools.back().second + count};
        }
    }
    std::vector<double> rising;
    for (const auto& pool : pools) rising.insert(rising.end(), pool.second, mean(pool));
    const auto above = static_cast<std::size_t>(std::ranges::lower_bound(rising, 0.5) - rising.begin());
    if (above == 0 || above == rising.size()) return std::nullopt;
    const double part = (0.5 - rising[above - 1]) / (rising[above] - rising[above - 1]);
    return values[above - 1] * std::pow(values[above] / values[above - 1], part);
}

std::string add_recovery_edge(Panel& map, const SweepView& view, const CurveView& curve, const Quantity& quantity) {
    const std::vector<Sweep>& sweeps = view.study.sweeps;
    const auto shares_of = [&](const std::vector<int>& subset) {
        Shares out;
        for (const Cell& cell : curve.cells) {
            if (const double share = view.summary(cell, quantity, subset).centre; !std::isnan(share))
                out[{cell.at[0], cell.at[1]}] = share;
        }
        return out;
    };
    const Shares shares = shares_of({});
    const std::array grids = {sweeps[0].grid(), sweeps[1].grid()};
    if (auto contour = half_contour(map, shares, grids); !contour.empty())
        map.marks.push_back({.stroke = {"#ff3b30"}, .points = std::move(contour), .label = "Half of the runs recover"});

    const std::size_t across = sweeps[0].over == "d" ? 0 : 1;
    if (sweeps[across].over != "d" || shares.empty()) return {};
    const std::vector<double> needed = half_recovery_for_each_d(shares, grids, across);
    const std::string& over = sweeps[1 - across].over;
    const auto law = fit_power_law(grids.at(across), needed);
    if (!law)
        return fmt::format(
            "no exponent is fitted: that needs three values of d at which the share of runs that recover passes 50% as "
            "{} grows.",
            over);
    Mark line{.stroke = {"#ff9ad5", 1, 0.8}, .label = "Fitted power of d"};
    for (const double d : grids.at(across)) {
        const double value = std::exp(law->log_intercept) * std::pow(d, law->slope);
        line.points.push_back(across == 0 ? Point{d, value} : Point{value, d});
    }
    map.marks.push_back(std::move(line));
    map.title += fmt::format(": exponent {:.2f}", law->slope);
    const auto used = std::ranges::count_if(needed, [](double value) { return !std::isnan(value); });
    const double reach = confidence_half_width(view.study.runs, [&](const std::vector<int>& subset) {
        const auto again = fit_power_law(grids.at(across), half_recovery_for_each_d(shares_of(subset), grids, across));
        return again ? again->slope : NAN;
    });
    return fmt::format(
        "for half of the runs to recover, {} must grow as a power of d with exponent {:.2f} ({}{}).", over, law->slope,
        std::isnan(reach) ? "too few runs for an interval"
                          : fmt::format("95% interval: {:.2f} to {:.2f}", law->slope - reach, law->slope + reach),
        used < std::ssize(needed) ? fmt::format(", from {} of {} values of d", used, needed.size()) : "");
}

}  // namespace descent
