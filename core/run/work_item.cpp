#include "core/run/work_item.hpp"

#include <chrono>

#include "core/base/errors.hpp"
#include "core/run/memory.hpp"
#include "core/run/trial.hpp"

namespace descent {
namespace {

/// The row for a unit that does not apply or does not fit in memory; none if the unit can be fitted.
std::optional<Row> skipped_row(const Plan& plan, int unit, double memory) {
    const std::string& why_not_applicable = plan.units[unit].why_not_applicable;
    const Extras extras = plan.extras_of(unit);
    if (!why_not_applicable.empty())
        return Row{.status = Status::not_applicable, .extras = extras, .message = why_not_applicable};
    // A curve that needs too much memory makes the whole study an error. A reference fit that does fails alone.
    const std::string shortfall = memory_shortfall(plan.units[unit].spec, memory);
    if (shortfall.empty()) return std::nullopt;
    return Row{.status = Status::failed,
               .extras = extras,
               .message = "the memory ran out: each fit " + shortfall + "; lower n",
               .out_of_memory = true};
}

}  // namespace

// Fits wait to be scored together, since one pass over the test points serves many. While the user watches, the first
// is scored at once, and none waits long or for a more expensive stage. No result's bits depend on this.
void perform_item(const Plan& plan, const WorkItem& item, const WorkOptions& options) {
    const FitGroup& group = plan.groups[item.group];
    Trial trial(plan.seed, item.run, options.stop,
                group.memory <= options.memory ? group.sweep_context : SweepContext{group.sweep_context.setting});
    std::vector<int> waiting;
    auto since = std::chrono::steady_clock::now();
    const std::chrono::duration<double> usual_patience(options.watched ? 0.3 : 3);
    auto patience = options.watched ? 0 * usual_patience : usual_patience;
    const auto score = [&] {
        if (waiting.empty()) return;
        const auto began = std::chrono::steady_clock::now();
        std::vector<Row> rows = trial.finish();
        const auto now = std::chrono::steady_clock::now();
        const double each = std::chrono::duration<double>(now - since).count() / static_cast<double>(rows.size());
        for (std::size_t k = 0; k < rows.size(); ++k) options.deliver(waiting[k], std::move(rows[k]), each);
        waiting.clear();
        since = now;
        patience = usual_patience + 24 * (now - began);
    };
    for (const int index : group.units) {
        throw_if_stopped(options.stop);
        if (!options.wanted(index)) continue;
        if (auto row = skipped_row(plan, index, options.memory)) {
            options.deliver(index, std::move(*row), 0);
            continue;
        }
        const PlannedFit& unit = plan.units[index];
        if (options.watched && !waiting.empty() && plan.units[waiting.back()].stage != unit.stage) score();
        waiting.push_back(index);
        if (!trial.begin(unit.spec, plan.extras_of(index)) || waiting.size() == 64 ||
            std::chrono::steady_clock::now() - since >= patience)
            score();
    }
    score();
}

}  // namespace descent
