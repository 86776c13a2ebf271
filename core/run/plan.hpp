// The plan lists all fits of a study, groups them into work for threads, and orders that work so that the plot fills
// early.
#pragma once

#include <algorithm>
#include <cmath>
#include <memory>
#include <span>
#include <stop_token>

#include "core/quantities/row.hpp"
#include "core/study/study.hpp"
#include "core/tasks/sweep_context.hpp"

namespace descent {

/// One distinct fit, called a unit in the plan. Points that differ only in settings that their model ignores share one.
struct PlannedFit {
    FitSpec spec;
    std::string key;                 ///< Of its rows in saved results: the settings that it reads, and the seed.
    std::string cache_key;           ///< The same, followed by the solver's method.
    std::string why_not_applicable;  ///< Why it does not apply, if it does not.
    double cost = 0;                 ///< Rough seconds, after the earlier units of its group.
    /// Units of one stage differ in cost by a factor of at most 16. While the user watches, a unit's scoring waits only
    /// for later units of its own stage.
    int stage = 0;
    std::vector<FitWarning> warnings;
    /// Whether its task passed `check`, so that its size can be asked for.
    bool has_task = false;
    /// Its data is missing, so it has only the rows that were saved.
    bool absent = false;
};

/// One point of one curve.
struct Cell {
    int curve = 0;
    std::array<double, 2> at = {NAN, NAN};  ///< The swept values.
    int unit = 0;
    int n = 0;  ///< As the settings state it, even if the model ignores it.
};

/// The fit whose error an overlay draws at one cell.
struct ReferenceFit {
    const Overlay* overlay;
    int cell;
    int unit;
};

/// The units that one solver fits in turn, sharing its work. One run of one group is a WorkItem, which a thread takes
/// whole.
struct FitGroup {
    std::vector<int> units;
    double cost = 0;
    double memory = 0;
    SweepContext sweep_context;
};

struct WorkItem {
    int group;
    int run;
};

struct Plan {
    int runs = 0;
    std::uint64_t seed = 0;
    Extras extras;
    Extras reference_extras;               ///< For the fits that only an overlay needs.
    std::vector<Cell> cells;               ///< By curve, then by swept values.
    std::vector<ReferenceFit> references;  ///< By overlay, then by cell.
    std::vector<PlannedFit> units;
    int units_of_cells = 0;  ///< These come first. The others serve only reference fits.
    std::vector<FitGroup> groups;
    std::vector<WorkItem> work_items;
    /// The tasks' notes for the user, each once.
    std::vector<std::string> notes;
    /// For each of `Study::below`.
    std::vector<std::shared_ptr<const Plan>> below;

    [[nodiscard]] std::span<const Cell> cells_of(int curve) const {
        return std::ranges::equal_range(cells, curve, {}, &Cell::curve);
    }
    [[nodiscard]] std::size_t slot(int unit, int run) const { return static_cast<std::size_t>(unit) * runs + run; }
    [[nodiscard]] bool only_reference(int unit) const { return unit >= units_of_cells; }
    [[nodiscard]] Extras extras_of(int unit) const { return only_reference(unit) ? reference_extras : extras; }
    [[nodiscard]] std::size_t fits() const { return (cells.size() + units.size() - units_of_cells) * runs; }
};

/// Throws InputError for a wrong study, a truth that is not finite, or a fit beyond the memory budget, and
/// FileError for data that cannot be read.
Plan make_plan(const Study& study, double memory_budget, const std::stop_token& stop = {});

// These two are in swept_values.cpp.
/// The rising values at which a curve is computed along that sweep. A single NaN if the study has no such sweep.
std::vector<double> swept_values(const Study& study, std::size_t curve, std::size_t axis);
/// Where along the first sweep the curve starts to interpolate, if its model knows.
std::optional<Threshold> threshold_of(const Study& study, std::size_t curve);

struct Shard {
    int index = 0;
    int count = 1;
};
/// One shard's part of the work. Shards have about equal cost, and depend only on the plan.
std::vector<WorkItem> work_of_shard(const Plan& plan, const Shard& shard);

}  // namespace descent
