#include "core/web/page_job.hpp"

#include <fmt/format.h>

#include "core/base/errors.hpp"
#include "core/io/study_json.hpp"
#include "core/plot/panels/shown_fits.hpp"
#include "core/report/theory_curves.hpp"
#include "core/run/memory.hpp"

namespace descent {
namespace {

constexpr double batch_seconds = 0.04;
/// Roughly how much longer a fit takes in a browser than the models estimate.
constexpr double browser_slowdown = 3;
constexpr double longest_unasked_minutes = 5;

double cost_of_chosen_fits(const Study& study, const Results& results) {
    double cost = 0;
    for (const ChosenFit& fit : chosen_fits(study, results)) cost += results.plan->units[fit.cell->unit].cost;
    for (std::size_t k = 0; k < results.below.size(); ++k)
        cost += cost_of_chosen_fits(study.below[k], results.below[k]);
    return cost;
}

}  // namespace

void PageJob::use_cores(int cores) {
    // One core is left to the page, unless there are only two.
    for (int k = 2; k <= std::clamp(cores - 1, std::min(cores, 2), 6); ++k)
        helpers_.push_back({fmt::format("rows {}", k)});
}

bool PageJob::follow(const Study& study, const RowStore* saved) {
    const bool same_fits = planned_ && study.same_plan(study_);
    if (same_fits && study == study_) return false;
    if (!same_fits || !same_theory(study, study_)) {
        theory_job_ = ++last_job_;
        theory_wanted_ = true;
    }
    if (!same_fits) {
        job_ = ++last_job_;
        items_.clear();
        error_.clear();
        batch_cost_ = 0;
        held_minutes_ = 0;
        try {
            Results results(std::make_shared<const Plan>(make_plan(study, INFINITY)));
            results.fill_from(cache_, Results::Lacking::refused, &PlannedFit::cache_key);
            if (saved != nullptr) results.fill_from(*saved, Results::Lacking::refused);
            done_ = total_ = 0;
            list_work(0, results);
            for (std::size_t k = 0; k < results.below.size(); ++k) list_work(k + 1, results.below[k]);
            results_ = std::move(results);
        } catch (const std::exception& error) {
            error_ = cause_of(error);
            items_.clear();
            theory_wanted_ = false;
        }
        double minutes = 0;
        for (const Item& item : items_)
            minutes += item.cost * browser_slowdown / 60 / static_cast<double>(helpers_.size() - 1);
        if (minutes > longest_unasked_minutes && !agreed_) held_minutes_ = static_cast<int>(std::min(minutes, 1e9));
        planned_ = error_.empty();
    }
    if (planned_) {
        study_ = study;
        study_json_ = study_to_json(study);
    }
    hand_out();
    mail_.wake_in(grace_milliseconds, "late helpers");
    return !same_fits;
}

void PageJob::list_work(std::size_t part, Results& results) {
    const Plan& plan = *results.plan;
    total_ += results.rows.size();
    done_ += std::ranges::count_if(results.rows, [](const auto& row) { return row.has_value(); });
    std::vector<bool> checked(plan.units.size());
    for (const WorkItem& item : plan.work_items) {
        const std::vector<int>& units = plan.groups[item.group].units;
        std::vector<int> known;
        double cost = 0;
        for (const int unit : units) {
            const PlannedFit& fit = plan.units[unit];
            if (results.rows[plan.slot(unit, item.run)] || fit.absent) {
                known.push_back(unit);
                continue;
            }
            cost += fit.cost;
            if (checked[unit] || plan.only_reference(unit) || !fit.why_not_applicable.empty()) continue;
            checked[unit] = true;
            try {
                require_memory(fit.spec, browser_memory);
            } catch (const InputError& error) {
                throw InputError(fmt::format(
                    "{} in a browser: make it smaller, or download the study for the desktop program", error.what()));
            }
        }
        if (known.size() < units.size())
            items_.push_back({{{"part", part}, {"group", item.group}, {"run", item.run}, {"known", known}}, cost});
    }
}

void PageJob::clear() {
    planned_ = false;
    results_ = {};
    theory_ = {};
}

double PageJob::seconds_of_chosen_fits() const {
    return results_.plan ? browser_slowdown * cost_of_chosen_fits(study_, results_) : 0;
}

void PageJob::go_on() {
    agreed_ = true;
    held_minutes_ = 0;
    hand_out();
}

void PageJob::hand_out() {
    const auto send = [&](Helper& helper, const char* type, int job, Json task) {
        helper.job = job;
        task.update({{"type", type}, {"worker", helper.name}, {"job", job}, {"study", study_json_}});
        mail_.send(helper.name, task);
    };
    if (theory_wanted_ && helpers_.front().job == 0) {
        theory_wanted_ = false;
        send(helpers_.front(), "theory", theory_job_, Json::object());
    }
    for (Helper& helper : std::span(helpers_).subspan(1)) {
        if (helper.job != 0 || items_.empty() || held_minutes_ > 0) continue;
        Json batch = Json::array();
        for (helper.cost = 0; !items_.empty() && batch.size() < 500 &&
                              (batch.empty() || helper.cost + items_.front().cost <= batch_cost_);
             items_.pop_front()) {
            helper.cost += items_.front().cost;
            batch.push_back(std::move(items_.front().task));
        }
        send(helper, "rows", job_, {{"items", std::move(batch)}});
    }
}

void PageJob::add_row(const Json& item) {
    const auto part = item.at(0).get<std::size_t>();
    Results& results = part == 0 ? results_ : results_.below.at(part - 1);
    const int unit = item.at(1).get<int>();
    const int run = item.at(2).get<int>();
    Row row = row_from_message(item.at(3), results.plan->extras_of(unit));
    cache_.insert(results.plan->units.at(unit).cache_key, run, row);
    if (!std::exchange(results.rows.at(results.plan->slot(unit, run)), std::move(row))) ++done_;
}

void PageJob::receive(const Json& reply) {
    const int job = reply.at("job").get<int>();
    if (job == theory_job_ && reply.contains("theory") && planned_)
        theory_ = theory_from_json(reply["theory"], results_.plan);
    if (job == job_ && reply.contains("rows") && results_.plan) {
        for (const Json& item : reply["rows"]) add_row(item);
    }
    if ((job == job_ || job == theory_job_) && reply.contains("error")) {
        error_ = reply["error"].get<std::string>();
        items_.clear();
    }
    Helper& helper = *std::ranges::find(helpers_, reply.at("worker").get<std::string>(), &Helper::name);
    if (!reply.contains("done") || helper.job != job) return;
    helper.job = 0;
    if (job == job_) batch_cost_ = helper.cost * std::min(4.0, batch_seconds / (1e-4 + reply.value("seconds", 0.0)));
    hand_out();
}

void PageJob::report_crash(const std::string& worker) {
    const auto helper = std::ranges::find(helpers_, worker, &Helper::name);
    if (helper == helpers_.end() || helper->job == 0) return;
    receive({{"worker", worker}, {"job", helper->job}, {"done", true}, {"error", cause_of(std::bad_alloc())}});
}

void PageJob::end_late_helpers() {
    for (Helper& helper : helpers_) {
        if (helper.job == 0 || helper.job == job_ || helper.job == theory_job_) continue;
        mail_.stop(helper.name);
        helper.job = 0;
    }
    hand_out();
}

bool PageJob::running() const {
    return std::ranges::any_of(helpers_,
                               [&](const Helper& helper) { return helper.job == job_ || helper.job == theory_job_; }) ||
           theory_wanted_ || (!items_.empty() && held_minutes_ == 0);
}

}  // namespace descent
