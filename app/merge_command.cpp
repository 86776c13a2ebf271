// Joins the saved results of shards.
#include <fmt/format.h>

#include <algorithm>
#include <list>
#include <span>

#include "app/commands.hpp"
#include "app/saved_run.hpp"
#include "core/base/errors.hpp"
#include "core/base/text/spelling.hpp"
#include "core/io/data_records.hpp"
#include "ui/document/opening.hpp"

namespace descent {
namespace {

std::string missing_shards(const std::set<int>& seen, const std::set<int>& counts, const Results& results) {
    if (counts.size() != 1) return "The parts were computed with different values of N in --shard I/N.";
    const int count = *counts.begin();
    const Plan& plan = *results.plan;
    std::vector<std::string> names;
    for (int index = 0; index < count; ++index) {
        if (names.size() == 50) {
            names.emplace_back("…");
            break;
        }
        const auto unfinished = [&](const WorkItem& item) {
            return std::ranges::any_of(plan.groups[item.group].units, [&](int unit) {
                return !plan.only_reference(unit) && !results.rows[plan.slot(unit, item.run)];
            });
        };
        if (!std::ranges::any_of(work_of_shard(plan, {index, count}), unfinished)) continue;
        names.push_back(fmt::format("{}/{}{}", index, count, seen.contains(index) ? " (unfinished)" : ""));
    }
    return fmt::format("Missing shards: {}.", joined(names, ", "));
}

}  // namespace

int merge_command(const Arguments& arguments) {
    std::optional<Study> study;
    Results results;
    std::set<int> seen;
    std::set<int> counts;
    std::list<std::shared_ptr<const RowStore>> stores;
    for (const std::string& path : arguments.parts) {
        const StudyFile part = loadStudy(path);
        if (!study) {
            study = part.study;
            results = Results(std::make_shared<const Plan>(make_plan(*study, INFINITY)));
        }
        if (data_differs(part.study, *study))
            throw InputError(fmt::format("{} and {} were computed on different data", arguments.parts.front(), path));
        if (!can_share_results(part.study, *study))
            throw InputError(fmt::format("{} and {} are parts of different studies", arguments.parts.front(), path));
        if (!part.results)
            throw InputError(path + (part.outdated ? " was computed by an incompatible version of Descent Lab"
                                                   : " holds no results"));
        seen.insert(part.shard.index);
        counts.insert(part.shard.count);
        stores.push_front(part.results);
    }
    if (data_differs(with_data_recorded(*study, arguments.save, results.plan.get()), *study))
        throw InputError("the data has changed since " + arguments.parts.front() + " was computed");
    // If two parts have a row for the same fit, the later part's row is used, so that a rerun replaces a failure.
    for (const auto& store : stores) results.fill_from(*store, Results::Lacking::kept);
    const Plan& plan = *results.plan;
    // Only the curves' own fits are required. An overlay's missing reference fits are computed when the file is opened.
    const auto of_cells = std::span(results.rows).first(plan.slot(plan.units_of_cells, 0));
    if (const auto lacking = std::ranges::count(of_cells, false, &std::optional<Row>::has_value); lacking > 0) {
        throw InputError(fmt::format("the parts lack {} of {} fits. {}", lacking, of_cells.size(),
                                     missing_shards(seen, counts, results)));
    }
    SavedRun saved(arguments.save, *study, arguments.parts.front());
    if (saved.earlier_rows()) results.fill_from(*saved.earlier_rows(), Results::Lacking::kept);
    saved.write(results);
    std::ranges::for_each(results.recomputed, say);

    const std::size_t left = std::ranges::count_if(
        results.rows, [](const std::optional<Row>& row) { return !row || row->worth_recomputing(); });
    if (left > 0)
        say(fmt::format("{} fits are missing or must be computed again: `descent-lab run {} --save {}` adds them", left,
                        arguments.save, arguments.save));
    say(fmt::format("merged {} fits from {} files", plan.fits() - left, arguments.parts.size()));
    return 0;
}

}  // namespace descent
