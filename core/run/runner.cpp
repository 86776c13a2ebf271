#include "core/run/runner.hpp"

#include <utility>

#include "core/base/errors.hpp"
#include "core/base/system/blas.hpp"
#include "core/base/system/cores.hpp"
#include "core/base/system/machine.hpp"
#include "core/run/memory.hpp"
#include "core/run/process_setup.hpp"
#include "core/run/work_item.hpp"

namespace descent {
namespace {

using Clock = std::chrono::steady_clock;
constexpr std::size_t cache_bytes = 48 << 20;

}  // namespace

struct Job::State {
    Study study;
    JobOptions options;
    std::stop_source stop;

    // Written by the planner before any task is queued, and only read afterwards.
    std::shared_ptr<const Plan> plan;
    std::vector<bool> known;
    std::vector<int> cells_of_unit;
    /// A job for each of `Study::below`, with the same stop source.
    std::vector<std::shared_ptr<State>> below;

    std::mutex mutex;
    std::condition_variable ended;
    std::exception_ptr error;
    std::optional<Results> first_results;
    std::vector<std::pair<std::size_t, Row>> arrived_rows;
    Progress progress;
    std::size_t items_left = 0;
    int threads = 1;
    double cost_left = 0;
    double cost_done = 0;
    double seconds_spent = 0;

    void finish_item() {
        const std::scoped_lock lock(mutex);
        progress.finished = --items_left == 0;
        if (progress.finished) ended.notify_all();
    }

    /// As Job::collect, without the jobs below. Adds its own progress to `sum`.
    bool collect(Results& results, Progress& sum) {
        const std::scoped_lock lock(mutex);
        if (error) std::rethrow_exception(error);
        const bool news = first_results || !arrived_rows.empty();
        if (first_results) results = *std::exchange(first_results, std::nullopt);
        for (auto& [slot, row] : arrived_rows) results.rows[slot] = std::move(row);
        arrived_rows.clear();
        // The models' own guesses, corrected by how long the fits so far really took.
        const double slowdown = (seconds_spent + 0.2) / (cost_done + 0.2);
        sum = {sum.total + progress.total, sum.done + progress.done, sum.computed + progress.computed,
               sum.seconds_left + std::max(0.0, cost_left) * slowdown / threads, sum.finished && progress.finished};
        return news;
    }

    void wait_until(Clock::time_point end) {
        std::unique_lock lock(mutex);
        ended.wait_until(lock, end, [&] { return progress.finished; });
    }
};

Job::~Job() {
    state_->stop.request_stop();
}

bool Job::collect(Results& results) {
    Progress sum{.finished = true};
    bool news = state_->collect(results, sum);
    for (std::size_t k = 0; k < results.below.size(); ++k) news |= state_->below[k]->collect(results.below[k], sum);
    progress_ = sum;
    return news;
}

void Job::wait(std::chrono::milliseconds longest) const {
    const Clock::time_point end = Clock::now() + longest;
    state_->wait_until(end);
    for (const auto& other : state_->below) other->wait_until(end);
}

Runner::Runner(int threads, std::optional<double> memory)
    : memory_(memory.value_or(memory_budget())), threads_(threads), cache_(cache_bytes) {
    pool_.emplace_back([this](const std::stop_token& stop) { plan_jobs(stop); });
    for (int k = 0; k < threads_; ++k) pool_.emplace_back([this](const std::stop_token& stop) { work(stop); });
}

std::unique_ptr<Job> Runner::start(Study study, JobOptions options) {
    using State = Job::State;
    auto state = std::make_shared<State>();
    state->study = std::move(study);
    state->options = std::move(options);
    state->threads = threads_;
    for (std::size_t k = 0; k < state->study.below.size(); ++k) {
        State& other = *state->below.emplace_back(std::make_shared<State>());
        std::tie(other.options, other.stop, other.threads) = std::tie(state->options, state->stop, threads_);
    }
    const std::scoped_lock lock(mutex_);
    unplanned_.push_back(state);
    changed_.notify_all();
    return std::make_unique<Job>(std::move(state));
}

Results Runner::run(const Study& study, const JobOptions& options) {
    const auto job = start(study, options);
    Results results;
    while (!job->progress().finished) {
        job->wait(std::chrono::seconds(1));
        job->collect(results);
    }
    return results;
}

int Runner::items_running() const {
    const std::scoped_lock lock(mutex_);
    return static_cast<int>(running_.size());
}

void Runner::plan_jobs(const std::stop_token& stop) {
    for (;;) {
        std::unique_lock lock(mutex_);
        if (!changed_.wait(lock, stop, [&] { return !unplanned_.empty(); })) return;
        const auto job = std::move(unplanned_.front());
        unplanned_.pop_front();
        lock.unlock();
        try {
            prepare(job);
        } catch (const std::exception&) {
            const std::scoped_lock job_lock(job->mutex);
            job->error = std::current_exception();
            job->progress.finished = true;
            job->ended.notify_all();
        }
    }
}

void Runner::prepare(const std::shared_ptr<Job::State>& job) {
    throw_if_stopped(job->stop.get_token());
    Plan plan = make_plan(job->study, INFINITY, job->stop.get_token());
    plan.extras.insert(job->options.more_work.begin(), job->options.more_work.end());
    job->plan = std::make_shared<const Plan>(std::move(plan));
    // The jobs below come first, so that their known rows are there when the first results are collected.
    for (std::size_t k = 0; k < job->below.size(); ++k) {
        job->below[k]->plan = job->plan->below[k];
        enqueue(job->below[k]);
    }
    enqueue(job);
}

void Runner::enqueue(const std::shared_ptr<Job::State>& job) {
    const Plan& plan = *job->plan;
    Results results(job->plan);
    Progress progress{.total = plan.fits()};
    job->known.assign(results.rows.size(), false);
    job->cells_of_unit.assign(plan.units.size(), 0);
    for (const Cell& cell : plan.cells) ++job->cells_of_unit[cell.unit];
    std::fill(job->cells_of_unit.begin() + plan.units_of_cells, job->cells_of_unit.end(), 1);

    {
        const std::scoped_lock lock(cache_mutex_);
        for (const PlannedFit& unit : plan.units) cache_.touch(unit.cache_key);
        results.fill_from(cache_, Results::Lacking::refused, &PlannedFit::cache_key);
    }
    for (const auto& store : job->options.saved) {
        if (store) results.fill_from(*store, Results::Lacking::refused);
    }
    for (std::size_t slot = 0; slot < results.rows.size(); ++slot) {
        job->known[slot] = results.rows[slot].has_value();
        if (job->known[slot]) progress.done += job->cells_of_unit[slot / plan.runs];
    }
    // Only what is still to be fitted must fit in memory, so that a laptop can open what a cluster computed.
    for (int unit = 0; unit < plan.units_of_cells; ++unit) {
        const auto first = job->known.begin() + static_cast<std::ptrdiff_t>(plan.slot(unit, 0));
        const bool missing = std::find(first, first + plan.runs, false) != first + plan.runs;
        if (missing && plan.units[unit].why_not_applicable.empty()) require_memory(plan.units[unit].spec, memory_);
    }

    std::vector<WorkItem> work_items;
    double cost = 0;
    for (const WorkItem& item :
         job->options.known_only ? std::vector<WorkItem>{} : work_of_shard(plan, job->options.shard)) {
        bool needed = false;
        for (const int unit : plan.groups[item.group].units) {
            if (job->known[plan.slot(unit, item.run)] || plan.units[unit].absent) continue;
            needed = true;
            cost += plan.units[unit].cost;
        }
        if (needed) work_items.push_back(item);
    }
    progress.finished = work_items.empty();
    {
        const std::scoped_lock lock(job->mutex);
        job->first_results = std::move(results);
        job->progress = progress;
        job->items_left = work_items.size();
        job->cost_left = cost;
        job->ended.notify_all();
    }
    const std::scoped_lock lock(mutex_);
    queue_.push_back({job, std::move(work_items)});
    // Under a limit on address space there are no spare threads, since room was reserved only for the regular ones.
    const std::ptrdiff_t spare = std::isinf(free_address_space()) ? std::min(dropped_items(), most_spare_threads) : 0;
    while (std::ssize(spare_) < spare) spare_.emplace_back([this](const std::stop_token& stop) { work(stop); });
    changed_.notify_all();
}

int Runner::dropped_items() const {
    return static_cast<int>(
        std::ranges::count_if(running_, [](const Job::State* job) { return job->stop.stop_requested(); }));
}

bool Runner::can_start() {
    std::erase_if(queue_, [](const Queued& queued) {
        return queued.next == queued.work_items.size() || queued.job->stop.stop_requested();
    });
    if (queue_.empty() || std::ssize(running_) - dropped_items() >= threads_) return false;
    const Queued& first = queue_.front();
    return running_.empty() ||
           memory_in_use_ + first.job->plan->groups[first.work_items[first.next].group].memory <= memory_;
}

void Runner::work(const std::stop_token& stop) {
    become_worker_thread();
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, stop, [&] { return can_start(); }) && !stop.stop_requested()) {
        auto job = queue_.front().job;
        const WorkItem item = queue_.front().work_items[queue_.front().next++];
        const double memory = job->plan->groups[item.group].memory;
        memory_in_use_ += memory;
        running_.push_back(job.get());
        most_running_ = std::max(most_running_.load(), static_cast<int>(running_.size()));
        lock.unlock();
        perform(*job, item);
        lock.lock();
        running_.erase(std::ranges::find(running_, job.get()));
        memory_in_use_ -= memory;
        changed_.notify_all();
        lock.unlock();
        job.reset();  // Freeing its plan may take a while.
        lock.lock();
    }
}

void Runner::deliver(Job::State& job, int unit, int run, Row row, double seconds) {
    const Plan& plan = *job.plan;
    {
        const std::scoped_lock lock(cache_mutex_);
        cache_.insert(plan.units[unit].cache_key, run, row);
    }
    const std::scoped_lock lock(job.mutex);
    job.arrived_rows.emplace_back(plan.slot(unit, run), std::move(row));
    job.progress.done += job.cells_of_unit[unit];
    job.progress.computed += job.cells_of_unit[unit];
    job.cost_left -= plan.units[unit].cost;
    job.cost_done += plan.units[unit].cost;
    job.seconds_spent += seconds;
}

void Runner::perform(Job::State& job, const WorkItem& item) {
    const CoreInUse core;
    const auto wanted = [&](int unit) {
        if (job.known[job.plan->slot(unit, item.run)]) return false;
        ++fits_begun_;
        return true;
    };
    try {
        perform_item(
            *job.plan, item,
            {memory_, job.options.watched, job.stop.get_token(), wanted,
             [&](int unit, Row row, double seconds) { deliver(job, unit, item.run, std::move(row), seconds); }});
    } catch (const Stopped&) {
        return;
    }
    job.finish_item();
}

}  // namespace descent
