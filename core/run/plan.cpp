#include "core/run/plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <set>

#include "core/base/errors.hpp"
#include "core/run/memory.hpp"
#include "core/theory/overlays/overlay.hpp"

namespace descent {
namespace {

/// Which sweep, if any, the model shares its work along.
std::optional<std::size_t> shared_axis(const Study& study, const FitSpec& spec) {
    std::vector<std::string> keys = spec.model().shared_settings;
    keys.insert(keys.begin(), "ensemble");
    for (const std::string& key : keys) {
        if (key == "n" && !(spec.learner().shares_along_n(spec.problem()) && spec.is_single_fit())) continue;
        if (key == "steps" && spec.learner().step_rule.ends_with_steps) continue;
        for (std::size_t axis = 0; axis < study.sweeps.size(); ++axis) {
            if (study.sweeps[axis].over == key) return axis;
        }
    }
    return std::nullopt;
}

class Planner {
public:
    Planner(const Study& study, double budget, std::stop_token stop)
        : study_(study), budget_(budget), stop_(std::move(stop)) {}

    Plan build() {
        plan_ = {.runs = study_.runs, .seed = study_.seed, .extras = study_.view.extras()};
        if (study_.curves.empty()) study_.resolved(0).stated_problem().task->check();
        const std::vector<double> second = swept_values(study_, 0, 1);
        for (std::size_t curve = 0; curve < study_.curves.size(); ++curve) {
            // The threshold can depend on the data's size.
            if (const Resolved values = study_.resolved(curve); !values.task().ready()) values.task().check();
            const std::vector<double> first = swept_values(study_, curve, 0);
            for (unsigned i = 0; i < first.size(); ++i) {
                for (unsigned j = 0; j < second.size(); ++j) {
                    // The third argument orders the work: every fourth point comes first, then every second one.
                    add_cell(curve, {first[i], second[j]}, std::min(std::countr_zero(i | j), 2));
                }
            }
        }
        // A formula that works nowhere is a mistake; one that fails for some d or input law just does not apply there.
        for (const auto& [formula, failure] : truth_failures_) {
            if (!working_formulas_.contains(formula)) std::rethrow_exception(failure);
        }
        plan_.units_of_cells = static_cast<int>(plan_.units.size());
        // Reference fits get groups of their own, so that turning on an overlay moves no other work to another shard.
        group_of_.clear();
        for (const Overlay* overlay : study_.reference_overlays()) add_references(*overlay);
        order_work();
        return std::move(plan_);
    }

private:
    void examine(PlannedFit& unit) {
        const FitSpec& spec = unit.spec;
        const Task& task = *spec.problem().task;
        const std::string formula = task.truth() != nullptr ? task.truth()->formula : "";
        try {
            task.check();
            working_formulas_.insert(formula);
        } catch (const InputError& error) {
            if (task.truth() == nullptr) throw;
            truth_failures_.try_emplace(formula, std::current_exception());
            unit.why_not_applicable = error.what();
            return;
        }
        unit.has_task = true;
        unit.absent = !task.absence().empty();
        unit.why_not_applicable = spec.why_not_applicable();
        if (unit.why_not_applicable.empty()) unit.warnings = spec.warnings();
        if (!reported_.insert(task.cache_key()).second) return;
        for (std::string& note : task.notes()) {
            if (std::ranges::count(plan_.notes, note) == 0) plan_.notes.push_back(std::move(note));
        }
    }

    void add_cell(std::size_t curve, const std::array<double, 2>& at, int coarseness) {
        const Overrides point = point_of(study_, at);
        FitSpec spec = study_.spec(curve, point);
        const bool has_n = spec.values().reads("n") || !spec.problem().samples.empty();
        const int n = has_n ? spec.problem().n : static_cast<int>(study_.resolved(curve, point).number("n"));
        // The delay multiplies the cost by which work is ordered: 1 for the coarsest points, up to 4 for the finest.
        const int unit = unit_for(std::move(spec), at, (4 >> coarseness) * (study_.curves[curve].hidden ? 1e6 : 1));
        plan_.cells.push_back({static_cast<int>(curve), at, unit, n});
        if (plan_.units[unit].why_not_applicable.empty()) require_memory(plan_.units[unit].spec, budget_);
    }

    void add_references(const Overlay& overlay) {
        if (const Quantity* drawn = overlay.as<Reference>()->quantity; drawn != nullptr && drawn->work)
            plan_.reference_extras.insert(*drawn->work);
        constexpr double after_the_curves = 16;
        for (int index = 0; index < std::ssize(plan_.cells); ++index) {
            const Cell& cell = plan_.cells[index];
            if (!plan_.units[cell.unit].why_not_applicable.empty()) continue;
            if (auto reference = overlay.as<Reference>()->fit(plan_.units[cell.unit].spec))
                plan_.references.push_back(
                    {&overlay, index, unit_for(std::move(*reference), cell.at, after_the_curves)});
        }
    }

    int unit_for(FitSpec given, const std::array<double, 2>& at, double delay) {
        throw_if_stopped(stop_);
        const std::string key = fmt::format("{};seed={}", given.signature(), study_.seed);
        const auto [known, fresh] = unit_of_.try_emplace(key, static_cast<int>(plan_.units.size()));
        if (!fresh) return known->second;

        PlannedFit& unit = plan_.units.emplace_back(PlannedFit{std::move(given), key});
        const FitSpec& spec = unit.spec;
        examine(unit);
        const auto axis = shared_axis(study_, spec);
        shared_values_.push_back(axis ? at[*axis] : 0);
        const std::string group_key = axis ? spec.signature(study_.sweeps[*axis].over) : key;
        const auto [group, first] = group_of_.try_emplace(group_key, static_cast<int>(plan_.groups.size()));
        if (first) {
            plan_.groups.push_back({.sweep_context = {axis ? study_.sweeps[*axis].over : "", 0}});
            delays_.push_back(delay);
        }
        plan_.groups[group->second].units.push_back(known->second);
        return known->second;
    }

    void estimate_costs(FitGroup& group) {
        std::ranges::sort(group.units, {}, [&](int unit) { return shared_values_[unit]; });
        const FitSpec* previous = nullptr;
        for (const int index : group.units) {
            PlannedFit& unit = plan_.units[index];
            if (!unit.why_not_applicable.empty()) continue;
            const Problem& problem = unit.spec.problem();
            const double draws = (static_cast<double>(problem.n) + problem.test_points) * (1e-7 + 2e-8 * problem.d());
            unit.cost =
                previous == nullptr ? unit.spec.cost() + draws : unit.spec.cost(previous->learner().steps.value_or(0));
            // Only the members that are new cost anything.
            if (previous != nullptr && group.sweep_context.setting == "ensemble")
                unit.cost = std::max(1e-5, unit.spec.cost() - previous->cost());
            group.cost += unit.cost;
            group.memory = std::max(group.memory, unit.spec.memory());
            ++group.sweep_context.points;
            group.sweep_context.last = shared_values_[index];
            previous = &unit.spec;
        }
        for (const int index : group.units) {
            PlannedFit& unit = plan_.units[index];
            unit.cache_key = unit.key + ";" + unit.spec.learner().method(unit.spec.problem(), group.sweep_context);
            if (unit.why_not_applicable.empty() && &unit.spec != previous)
                unit.stage = static_cast<int>(std::log2(previous->cost() / unit.spec.cost()) / 4);
        }
    }

    void order_work() {
        for (int group = 0; group < std::ssize(plan_.groups); ++group) {
            estimate_costs(plan_.groups[group]);
            // Work is ordered by its cost for each point, so that the plot fills as early as possible.
            delays_[group] *= plan_.groups[group].cost / static_cast<double>(plan_.groups[group].units.size());
            for (int run = 0; run < plan_.runs; ++run) plan_.work_items.push_back({group, run});
        }
        std::ranges::stable_sort(plan_.work_items, {},
                                 [&](const WorkItem& item) { return delays_[item.group] * (1 + item.run); });
    }

    const Study& study_;
    double budget_;
    std::stop_token stop_;
    Plan plan_;
    std::unordered_map<std::string, int> unit_of_;
    std::unordered_map<std::string, int> group_of_;
    std::vector<double> shared_values_;  ///< By unit: the value of the setting along which its group shares work.
    std::vector<double> delays_;
    std::set<std::string> reported_;  ///< The tasks whose notes the plan has.
    std::set<std::string> working_formulas_;
    std::map<std::string, std::exception_ptr> truth_failures_;
};

}  // namespace

Plan make_plan(const Study& study, double memory_budget, const std::stop_token& stop) {
    study.validate();
    Plan plan = Planner(study, memory_budget, stop).build();
    for (const Study& other : study.below)
        plan.below.push_back(std::make_shared<const Plan>(make_plan(other, memory_budget, stop)));
    return plan;
}

std::vector<WorkItem> work_of_shard(const Plan& plan, const Shard& shard) {
    if (shard.count == 1) return plan.work_items;
    // The most expensive item comes first, and each goes to the shard with the least work so far. The order must not be
    // the plan's own, since hiding a curve changes that.
    std::vector<WorkItem> by_cost = plan.work_items;
    std::ranges::sort(by_cost, {}, [&](const WorkItem& item) {
        const FitGroup& group = plan.groups[item.group];
        return std::tuple(plan.only_reference(group.units.front()), -group.cost, item.group, item.run);
    });
    std::set<std::pair<double, int>> loads;
    for (int index = 0; index < shard.count; ++index) loads.emplace(0, index);
    std::set<std::pair<int, int>> mine;
    for (const WorkItem& item : by_cost) {
        auto lightest = loads.extract(loads.begin());
        if (lightest.value().second == shard.index) mine.emplace(item.group, item.run);
        lightest.value().first += plan.groups[item.group].cost;
        loads.insert(std::move(lightest));
    }
    std::vector<WorkItem> out = plan.work_items;
    std::erase_if(out, [&](const WorkItem& item) { return !mine.contains({item.group, item.run}); });
    return out;
}

}  // namespace descent
