// The rows of a plan, as far as they have arrived, and which cached or saved rows may stand in for them.
#pragma once

#include <set>

#include "core/run/plan.hpp"

namespace descent {

struct Results {
    std::shared_ptr<const Plan> plan;
    std::vector<std::optional<Row>> rows;  ///< Indexed by `Plan::slot`.
    /// A sentence for each reason why saved rows were not used, for the user to be told.
    std::set<std::string> recomputed;

    /// For each of `Plan::below`.
    std::vector<Results> below;

    Results() = default;
    explicit Results(std::shared_ptr<const Plan> of);

    /// These results, and then those below.
    [[nodiscard]] std::vector<const Results*> of_each_study() const;
    [[nodiscard]] const std::optional<Row>& row(const Cell& cell, int run) const {
        return rows[plan->slot(cell.unit, run)];
    }
    [[nodiscard]] const FitSpec& spec(const Cell& cell) const { return plan->units[cell.unit].spec; }

    [[nodiscard]] bool complete() const;

    /// What to do with a row that ought to be computed again, because it lacks extra work that the plan asks for, was
    /// wrong, or ran out of memory. A wrong row whose data is missing is always kept, since nothing could replace it.
    enum class Lacking { refused, kept };
    /// Fills the rows that are missing here or below, or that ought to be computed again, from the store.
    void fill_from(const RowStore& store, Lacking lacking, std::string PlannedFit::* key = &PlannedFit::key);
};

}  // namespace descent
