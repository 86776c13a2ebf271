// A study spelt out as fits, grouped into tasks and ordered so that the picture comes first.
#pragma once

#include <cmath>
#include <memory>
#include <set>
#include <stop_token>

#include "core/quantities/row.hpp"
#include "core/study/study.hpp"
#include "core/tasks/sweep_context.hpp"

namespace descent {

/// One distinct fit. Points that differ only in a setting that their model ignores share one.
struct PlannedFit {
    FitSpec spec;
    std::string key;                 ///< Of its rows in saved results: the settings that it reads, and the seed.
    std::string cache_key;           ///< The same, followed by the solver's method.
    std::string why_not_applicable;  ///< Why it does not apply, if it does not.
    double cost = 0;                 ///< Rough seconds, given the units before it in its task.
    /// A unit's scoring may wait for later ones of its stage, which are at most 16 times as dear.
    int stage = 0;
    std::vector<FitWarning> warnings;
    /// Whether its source passed its check, so that its size can be asked for.
    bool has_task = false;
    /// Its data is missing, so it has only the rows that were saved.
    bool absent = false;
};

/// One point of one curve.
struct Cell {
    int curve = 0;
    std::array<double, 2> at = {NAN, NAN};  ///< The swept values.
    int unit = 0;
    int n = 0;  ///< As set, also where the model ignores it.
};

/// The fit whose error an overlay draws at one cell.
struct ReferenceFit {
    const Overlay* overlay;
    int cell;
    int unit;
};

/// Units that one solver fits in turn.
struct Group {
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
    std::vector<Cell> cells;               ///< By curve, then by swept values.
    std::vector<ReferenceFit> references;  ///< By overlay, then by cell.
    std::vector<PlannedFit> units;
    int units_of_cells = 0;  ///< They come first; only twins use the others.
    std::vector<Group> groups;
    std::vector<WorkItem> work_items;
    /// What the sources have to say, each once.
    std::vector<std::string> notes;

    [[nodiscard]] std::size_t slot(int unit, int run) const { return static_cast<std::size_t>(unit) * runs + run; }
    [[nodiscard]] bool only_reference(int unit) const { return unit >= units_of_cells; }
    [[nodiscard]] Extras extras_of(int unit) const { return only_reference(unit) ? Extras{} : extras; }
    [[nodiscard]] std::size_t fits() const { return (cells.size() + units.size() - units_of_cells) * runs; }
};

/// Throws InputError for a wrong study, a truth that is not finite, or a fit beyond the memory budget, and
/// FileError for data that cannot be read.
Plan make_plan(const Study& study, double memory_budget, const std::stop_token& stop = {});

/// Where a curve is computed along one sweep, rising; a lone NaN if there is no such sweep.
std::vector<double> swept_values(const Study& study, std::size_t curve, std::size_t axis);
/// Where along the first sweep the curve starts to interpolate, if its model knows.
std::optional<Threshold> threshold_of(const Study& study, std::size_t curve);

struct Shard {
    int index = 0;
    int count = 1;
};
/// Parts of like cost, which depend on the plan alone.
std::vector<WorkItem> work_of_shard(const Plan& plan, const Shard& shard);

/// The rows of a plan, as far as they have arrived.
struct Results {
    std::shared_ptr<const Plan> plan;
    std::vector<std::optional<Row>> rows;  ///< By slot.
    /// A sentence for each reason why saved rows were not used, for the user to be told.
    std::set<std::string> recomputed;

    Results() = default;
    explicit Results(std::shared_ptr<const Plan> of) : plan(std::move(of)), rows(plan->units.size() * plan->runs) {}
    [[nodiscard]] const std::optional<Row>& row(const Cell& cell, int run) const {
        return rows[plan->slot(cell.unit, run)];
    }
    [[nodiscard]] const FitSpec& spec(const Cell& cell) const { return plan->units[cell.unit].spec; }

    [[nodiscard]] bool complete() const;

    /// Whether a row will do that should be computed again: it lacks extra work which the plan asks for, it was wrong,
    /// or the machine failed. A wrong row whose data is missing is always kept, since nothing could replace it.
    enum class Lacking { refused, kept };
    /// Takes from the store, by their keys, the rows that are missing here or should be computed again.
    void fill_from(const RowStore& store, Lacking lacking, std::string PlannedFit::* key = &PlannedFit::key);
};

}  // namespace descent
