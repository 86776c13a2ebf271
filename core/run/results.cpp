#include "core/run/results.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace descent {

Results::Results(std::shared_ptr<const Plan> of) : plan(std::move(of)), rows(plan->units.size() * plan->runs) {
    for (const auto& other : plan->below) below.emplace_back(other);
}

std::vector<const Results*> Results::of_each_study() const {
    std::vector<const Results*> all = {this};
    for (const Results& other : below) all.push_back(&other);
    return all;
}

bool Results::complete() const {
    return std::ranges::all_of(rows, [](const auto& row) { return row.has_value(); }) &&
           std::ranges::all_of(below, &Results::complete);
}

void Results::fill_from(const RowStore& store, Lacking lacking, std::string PlannedFit::* key) {
    for (Results& other : below) other.fill_from(store, lacking, key);
    for (int unit = 0; unit < std::ssize(plan->units); ++unit) {
        const RowStore::Runs* runs = store.find(plan->units[unit].*key);
        if (runs == nullptr) continue;
        const Extras extras = plan->extras_of(unit);
        const auto is_final = [&](const Row& row) {
            return std::ranges::includes(row.extras, extras) && !row.worth_recomputing();
        };
        for (const auto& [run, saved] : *runs) {
            if (run >= plan->runs) break;
            Row found = saved;
            const std::string_view fault = found.computed_by != nullptr && plan->units[unit].has_task
                                               ? found.computed_by->why_wrong(plan->units[unit].spec, run, found)
                                               : "";
            if (fault.empty()) found.computed_by = nullptr;
            const bool keeps_any = lacking == Lacking::kept || (plan->units[unit].absent && !fault.empty());
            if (!fault.empty() && !plan->units[unit].absent)
                recomputed.insert(fmt::format("Saved results are computed again, because {}.", fault));
            std::optional<Row>& place = rows[plan->slot(unit, run)];
            const bool wanted = is_final(found)
                                    ? !place || !is_final(*place)
                                    : keeps_any && (!place || (place->out_of_memory && found.status == Status::ok));
            if (wanted) place = keeps_any ? std::move(found) : found.reduced_to(extras);
        }
    }
}

}  // namespace descent
