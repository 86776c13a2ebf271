#include "core/report/overlay_grid.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "core/base/errors.hpp"

namespace descent {
namespace {

using SweptValues = std::array<double, 2>;

/// The swept value midway between two others; none if they are too close for a point between them to show.
std::optional<double> halfway(const Sweep& sweep, double from, double to) {
    double middle = sweep.logarithmic && from > 0 ? std::sqrt(from * to) : (from + to) / 2;
    if (setting_named(sweep.over).kind == Setting::Kind::whole) middle = std::round(middle);
    const bool beside_zero = sweep.logarithmic && from == 0;  // A log axis has no room there.
    return middle > from && middle < to && to - from > 1e-4 * to && !beside_zero ? std::optional(middle) : std::nullopt;
}

/// Computes the heights of one overlay for one curve.
struct OverlayCurveBuilder {
    const Height& height;
    const Study& study;
    std::vector<std::string>& notes;
    const std::stop_token& stop;
    int most_samples;
    OverlayCurve line;

    void add(const FitSpec& spec, const SweptValues& at, int n, bool applies) {
        throw_if_stopped(stop);
        const OverlayPoint point{spec, study.seed, study.runs, stop, most_samples};
        double value = NAN;
        try {
            if (applies && line.overlay->may_apply(spec)) value = height.at(point);
            if (!std::isnan(value) && height.estimated != nullptr && !line.estimated)
                line.estimated = height.estimated(point);
        } catch (const std::runtime_error& error) {
            if (std::ranges::count(notes, error.what()) == 0) notes.emplace_back(error.what());
        }
        line.values.emplace_back(sweep_position(study, spec, at, n), value);
    }

    void add_between(const SweptValues& at) {
        try {
            const FitSpec spec = study.spec(line.curve, point_of(study, at));
            spec.problem().task->check();
            add(spec, at, spec.problem().n, spec.why_not_applicable().empty());
        } catch (const InputError&) {
            line.values.emplace_back(SweepPosition{at, NAN, NAN, NAN}, NAN);
        }
    }

    /// How much the gap after point k needs another point; above 1 it gets one. The need grows with `usual_share` and
    /// with the change in height. It is greatest beside a peak, which may lie between two points of equal height.
    [[nodiscard]] double need_after(std::size_t k, double usual_share) const {
        const auto value = [&](std::size_t at) { return line.values[std::min(at, line.values.size() - 1)].second; };
        const auto peak = [&](std::size_t at) {
            return at > 0 && value(at) > value(at - 1) * (1 + 1e-9) && value(at) >= value(at + 1) &&
                   at + 1 < line.values.size();
        };
        if (std::isnan(value(k)) && std::isnan(value(k + 1))) return 0;
        const double change = value(k) == value(k + 1) ? 0 : std::abs(std::log(value(k + 1) / value(k))) / 0.04;
        return std::fmin(change, 100) + usual_share + (peak(k) || peak(k + 1) ? 1000 : 0);
    }

    // Adds up to `spare` points, in rounds, where they are needed most.
    void refine_line(int spare) {
        // A few points say nothing about what lies between them, so the first rounds halve every gap.
        double usual_share = 0.25 * spare / static_cast<double>(line.values.size());
        for (int round = 0; round < 16 && spare > 0; ++round, usual_share /= 2) {
            std::multimap<double, double, std::greater<>> wanted;
            for (std::size_t k = 0; k + 1 < line.values.size(); ++k) {
                const auto middle =
                    halfway(study.sweeps[0], line.values[k].first.at[0], line.values[k + 1].first.at[0]);
                if (const double need = need_after(k, usual_share); middle && need > 1) wanted.emplace(need, *middle);
            }
            // Half of the remaining points are kept for later rounds, which narrow down a peak.
            int allowed = std::max(spare / 2, std::min(spare, 2));
            for (auto next = wanted.begin(); next != wanted.end() && allowed-- > 0; ++next, --spare)
                add_between({next->second, NAN});
            std::ranges::sort(line.values, {}, [](const auto& value) { return value.first.at[0]; });
        }
    }

    /// Halves every tile in both directions, as long as the budget allows.
    void refine_map(int spare) {
        std::array<std::set<double>, 2> known;
        for (const auto& entry : line.values) {
            for (const int axis : {0, 1}) known[axis].insert(entry.first.at[axis]);
        }
        while (4 * std::ssize(line.values) <= 6 * spare) {
            std::array<std::set<double>, 2> finer = known;
            for (const int axis : {0, 1}) {
                for (auto value = known[axis].begin(); std::next(value) != known[axis].end(); ++value)
                    finer[axis].insert(halfway(study.sweeps[axis], *value, *std::next(value)).value_or(*value));
            }
            if (finer == known) break;
            for (const double along : finer[0]) {
                for (const double across : finer[1]) {
                    if (!known[0].contains(along) || !known[1].contains(across)) add_between({along, across});
                }
            }
            known = std::move(finer);
        }
        std::ranges::sort(line.values, {}, [](const auto& value) { return value.first.at; });
    }
};

}  // namespace

OverlayCurve overlay_along(const Overlay& overlay, const Study& study, const Plan& plan, std::span<const Cell> cells,
                           std::vector<std::string>& notes, const std::stop_token& stop,
                           const std::function<void(const OverlayCurve&)>& progress) {
    const auto& height = std::get<Height>(overlay.shape);
    const FitSpec& first = plan.units[cells.front().unit].spec;
    OverlayCurveBuilder builder{
        height, study, notes, stop, std::ranges::max(cells, {}, &Cell::n).n, {&overlay, cells.front().curve}};
    builder.line.error = &metric::main_error(first.problem());
    if (overlay.name_for != nullptr) builder.line.own_name = overlay.name_for(first);
    for (const Cell& cell : cells) {
        const PlannedFit& unit = plan.units[cell.unit];
        builder.add(unit.spec, cell.at, cell.n, unit.why_not_applicable.empty());
        progress(builder.line);
    }
    if (height.spare_points != nullptr && !study.sweeps.empty()) {
        const int spare = height.spare_points(first, plan.units[cells.back().unit].spec);
        study.sweeps.size() == 1 ? builder.refine_line(spare) : builder.refine_map(spare);
    }
    return std::move(builder.line);
}

}  // namespace descent
