#include "core/web/helper.hpp"

#include <chrono>

#include "core/io/result_tables.hpp"
#include "core/io/study_file.hpp"
#include "core/io/study_json.hpp"
#include "core/report/theory_curves.hpp"
#include "core/run/work_item.hpp"

namespace descent {
namespace {

Json reply_to(const Json& task) {
    return {{"type", "computed"}, {"worker", task.at("worker")}, {"job", task.at("job")}};
}

}  // namespace

void PlannedStudy::follow(const Json& message) {
    if (plan_ && message.at("study") == json_) return;
    json_ = message.at("study");
    std::shared_ptr<const Plan> plan = std::exchange(plan_, {});
    const Study before = std::exchange(study_, study_from_json(json_));
    const bool same = plan && study_.same_plan(before);
    plan_ = same ? std::move(plan) : std::make_shared<const Plan>(make_plan(study_, INFINITY));
}

void PageHelper::answer(const Json& task, const std::function<void(Json& last)>& work) {
    Json last = reply_to(task);
    try {
        planned_.follow(task);
        work(last);
    } catch (const std::exception& error) {
        last["error"] = cause_of(error);
    }
    last["done"] = true;
    mail_.send("session", last);
}

void PageHelper::compute_rows(const Json& task) {
    answer(task, [&](Json& last) {
        using Clock = std::chrono::steady_clock;
        auto sent = Clock::now();
        double seconds = 0;
        for (const Json& item : task.at("items")) {
            const auto part = item.at("part").get<std::size_t>();
            const Plan& plan = part == 0 ? *planned_.plan() : *planned_.plan()->below.at(part - 1);
            const WorkItem work{item.at("group").get<int>(), item.at("run").get<int>()};
            const auto known = item.at("known").get<std::set<int>>();
            // Rows that are finished go out before the next fit starts, since that may take long.
            const auto wanted = [&](int unit) {
                if (last.contains("rows") &&
                    (Clock::now() - sent > std::chrono::milliseconds(60) || plan.units[unit].cost > 0.02)) {
                    mail_.send("session", std::exchange(last, reply_to(task)));
                    sent = Clock::now();
                }
                return !known.contains(unit);
            };
            perform_item(
                plan, work,
                {.memory = browser_memory, .wanted = wanted, .deliver = [&](int unit, const Row& row, double took) {
                     last["rows"].push_back(Json::array({part, unit, work.run, row_to_json(row)}));
                     seconds += took;
                 }});
        }
        last["seconds"] = seconds;
    });
}

void PageHelper::compute_theory(const Json& task) {
    answer(task, [&](Json& last) {
        const auto publish = [&](const Theory& so_far) {
            Json reply = reply_to(task);
            reply["theory"] = theory_to_json(so_far);
            mail_.send("session", reply);
        };
        last["theory"] = theory_to_json(study_theory(planned_.study(), planned_.plan(), {}, publish));
    });
}

void PageHelper::compute_csv(const Json& task) {
    Json reply = {{"type", "csv"}, {"worker", task.at("worker")}};
    try {
        const Study study = read_study(task.at("text").get<std::string>()).study;
        Results results(std::make_shared<const Plan>(make_plan(study, browser_memory)));
        const Plan& plan = *results.plan;
        for (const WorkItem& item : plan.work_items) {
            perform_item(
                plan, item,
                {.memory = browser_memory,
                 .watched = false,
                 .wanted = [&](int unit) { return !plan.only_reference(unit); },
                 .deliver = [&](int unit, Row row,
                                double /*seconds*/) { results.rows[plan.slot(unit, item.run)] = std::move(row); }});
        }
        reply["text"] = runs_csv(study, results);
    } catch (const std::exception& error) {
        reply["error"] = cause_of(error);
    }
    mail_.send("page", reply);
}

}  // namespace descent
