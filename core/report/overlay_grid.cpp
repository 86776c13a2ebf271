#include "core/report/overlay_grid.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "core/base/errors.hpp"

namespace descent {
namespace {

using SweptValues = std::array<double, 2>;

/// None if the two are neighbours that nothing could tell apart.
std::optional<double> halfway(const Sweep& sweep, double from, double to) {
    double middle = sweep.logarithmic && from > 0 ? std::sqrt(from * to) : (from + to) / 2;
    if (setting_named(sweep.over).kind == Setting::Kind::whole) middle = std::round(middle);
    const bool beside_zero = sweep.logarithmic && from == 0;  // A log axis has no room there.
    return middle > from && middle < to && to - from > 1e-4 * to && !beside_zero ? std::optional(middle) : std::nullopt;
}

class OverlayCurveBuilder {
public:
    OverlayCurveBuilder(const Overlay& overlay, const Study& study, const Plan& plan, std::span<const Cell> cells,
                        std::vector<std::string>& notes, const std::stop_token& stop)
        : overlay_(overlay),
          study_(study),
          plan_(plan),
          cells_(cells),
          notes_(notes),
          stop_(stop),
          guide_{&overlay, cells.front().curve},
          most_samples_(std::ranges::max(cells, {}, &Cell::n).n) {}

    OverlayCurve make(const std::function<void(const OverlayCurve&)>& progress) {
        if (overlay_.name_for != nullptr) guide_.own_name = overlay_.name_for(plan_.units[cells_.front().unit].spec);
        for (const Cell& cell : cells_) {
            const PlannedFit& unit = plan_.units[cell.unit];
            add(unit.spec, cell.at, cell.n, unit.why_not_applicable.empty());
            progress(guide_);
        }
        if (overlay_.as<Height>()->spare_points == nullptr || study_.sweeps.empty()) return std::move(guide_);
        const int spare = overlay_.as<Height>()->spare_points(plan_.units[cells_.front().unit].spec,
                                                              plan_.units[cells_.back().unit].spec);
        study_.sweeps.size() == 1 ? refine_line(spare) : refine_map(spare);
        return std::move(guide_);
    }

private:
    void add(const FitSpec& spec, const SweptValues& at, int n, bool applies) {
        throw_if_stopped(stop_);
        const OverlayPoint point{spec, study_.seed, study_.runs, stop_, most_samples_};
        double value = NAN;
        try {
            if (applies) value = overlay_.as<Height>()->at(point);
            if (!std::isnan(value) && overlay_.as<Height>()->estimated != nullptr && !guide_.estimated)
                guide_.estimated = overlay_.as<Height>()->estimated(point);
        } catch (const std::runtime_error& error) {
            if (std::ranges::count(notes_, error.what()) == 0) notes_.emplace_back(error.what());
        }
        guide_.values.emplace_back(place_of(study_, spec, at, n), value);
    }

    void add_between(const SweptValues& at) {
        try {
            const FitSpec spec = study_.spec(guide_.curve, point_of(study_, at));
            spec.problem().task->check();
            add(spec, at, spec.problem().n, spec.why_not_applicable().empty());
        } catch (const InputError&) {
            guide_.values.emplace_back(Place{at, NAN, NAN, NAN}, NAN);
        }
    }

    /// How badly the stretch after this point needs another: by its share of the curve and its change in height, and
    /// above all beside a peak, which may lie between two points of equal height.
    [[nodiscard]] double need_after(std::size_t k, double usual_share) const {
        const auto height = [&](std::size_t at) {
            return guide_.values[std::min(at, guide_.values.size() - 1)].second;
        };
        const auto peak = [&](std::size_t at) {
            return at > 0 && height(at) > height(at - 1) * (1 + 1e-9) && height(at) >= height(at + 1) &&
                   at + 1 < guide_.values.size();
        };
        if (std::isnan(height(k)) && std::isnan(height(k + 1))) return 0;
        const double change = height(k) == height(k + 1) ? 0 : std::abs(std::log(height(k + 1) / height(k))) / 0.04;
        return std::fmin(change, 100) + usual_share + (peak(k) || peak(k + 1) ? 1000 : 0);
    }

    void refine_line(int spare) {
        // A sweep of three points says nothing of what lies between them, so the first rounds halve every stretch.
        double usual_share = 0.25 * spare / static_cast<double>(cells_.size());
        for (int round = 0; round < 16 && spare > 0; ++round, usual_share /= 2) {
            std::multimap<double, double, std::greater<>> wanted;
            for (std::size_t k = 0; k + 1 < guide_.values.size(); ++k) {
                const auto middle =
                    halfway(study_.sweeps[0], guide_.values[k].first.at[0], guide_.values[k + 1].first.at[0]);
                if (const double need = need_after(k, usual_share); middle && need > 1) wanted.emplace(need, *middle);
            }
            // Half of what is left stays for the later rounds, which close in on a peak.
            int allowed = std::max(spare / 2, std::min(spare, 2));
            for (auto next = wanted.begin(); next != wanted.end() && allowed-- > 0; ++next, --spare)
                add_between({next->second, NAN});
            std::ranges::sort(guide_.values, {}, [](const auto& value) { return value.first.at[0]; });
        }
    }

    /// Halves every tile in both directions, as long as the budget allows.
    void refine_map(int spare) {
        std::array<std::set<double>, 2> known;
        for (const Cell& cell : cells_) {
            for (const int axis : {0, 1}) known[axis].insert(cell.at[axis]);
        }
        while (4 * std::ssize(guide_.values) <= 6 * spare) {
            std::array<std::set<double>, 2> finer = known;
            for (const int axis : {0, 1}) {
                for (auto value = known[axis].begin(); std::next(value) != known[axis].end(); ++value)
                    finer[axis].insert(halfway(study_.sweeps[axis], *value, *std::next(value)).value_or(*value));
            }
            if (finer == known) break;
            for (const double along : finer[0]) {
                for (const double across : finer[1]) {
                    if (!known[0].contains(along) || !known[1].contains(across)) add_between({along, across});
                }
            }
            known = std::move(finer);
        }
        std::ranges::sort(guide_.values, {}, [](const auto& value) { return value.first.at; });
    }

    const Overlay& overlay_;
    const Study& study_;
    const Plan& plan_;
    std::span<const Cell> cells_;
    std::vector<std::string>& notes_;
    const std::stop_token& stop_;
    OverlayCurve guide_;
    int most_samples_;
};

}  // namespace

OverlayCurve overlay_along(const Overlay& overlay, const Study& study, const Plan& plan, std::span<const Cell> cells,
                           std::vector<std::string>& notes, const std::stop_token& stop,
                           const std::function<void(const OverlayCurve&)>& progress) {
    return OverlayCurveBuilder(overlay, study, plan, cells, notes, stop).make(progress);
}

}  // namespace descent
