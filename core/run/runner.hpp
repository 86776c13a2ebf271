// Computes studies on a fixed set of threads, and remembers recent rows.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "core/run/results.hpp"

namespace descent {

struct Progress {
    std::size_t total = 0;     ///< All rows of the study, with those of reference fits.
    std::size_t done = 0;      ///< Rows that are there, from any source.
    std::size_t computed = 0;  ///< Those of them that this job computed.
    double seconds_left = 0;
    bool finished = false;
};

struct JobOptions {
    /// Rows from files, which need not be computed again.
    std::vector<std::shared_ptr<const RowStore>> saved;
    Shard shard;
    /// Gathers what is known already, and computes nothing.
    bool known_only = false;
    /// Whether someone sees the rows arrive. If not, they come in fewer and cheaper batches.
    bool watched = true;
    /// Work beyond what the study's plots ask for.
    Extras more_work;
};

/// The handle on one study's computation. Destroying it stops the work, and rows that finish later are never delivered.
class Job {
public:
    struct State;
    explicit Job(std::shared_ptr<State> state) : state_(std::move(state)) {}
    ~Job();
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;

    /// Moves the rows that have arrived into `results`, and returns whether there were any. `results` must be empty at
    /// first, and the same object in every call. It never waits. Throws InputError if the study could not be planned.
    bool collect(Results& results);
    /// As of the last `collect`.
    [[nodiscard]] const Progress& progress() const { return progress_; }
    /// Returns when the job has ended, or the time has passed.
    void wait(std::chrono::milliseconds longest) const;

private:
    std::shared_ptr<State> state_;
    Progress progress_;
};

/// Its destructor waits for the fits under way, so destroy the jobs first.
class Runner {
public:
    /// `threads` comes from set_up_process. `memory` is the budget in bytes, by default all that the machine has.
    explicit Runner(int threads, std::optional<double> memory = std::nullopt);

    std::unique_ptr<Job> start(Study study, JobOptions options = {});
    /// Starts, waits and collects.
    Results run(const Study& study, const JobOptions& options = {});

    /// Fits begun since construction.
    [[nodiscard]] std::size_t fits_begun() const { return fits_begun_; }
    [[nodiscard]] int items_running() const;
    [[nodiscard]] int most_items_at_once() const { return most_running_; }

private:
    struct Queued {
        std::shared_ptr<Job::State> job;
        std::vector<WorkItem> work_items;
        std::size_t next = 0;
    };

    void plan_jobs(const std::stop_token& stop);
    void prepare(const std::shared_ptr<Job::State>& job);
    /// Gathers the rows that are known, and queues the work for the others. The job must have its plan.
    void enqueue(const std::shared_ptr<Job::State>& job);
    void work(const std::stop_token& stop);
    /// How many running work items belong to jobs that were dropped.
    [[nodiscard]] int dropped_items() const;
    bool can_start();

    void deliver(Job::State& job, int unit, int run, Row row, double seconds);
    void perform(Job::State& job, const WorkItem& item);

    double memory_;
    int threads_;
    mutable std::mutex mutex_;
    std::condition_variable_any changed_;
    std::deque<std::shared_ptr<Job::State>> unplanned_;
    std::deque<Queued> queue_;
    double memory_in_use_ = 0;
    std::vector<const Job::State*> running_;  ///< The job of each work item that is under way.
    std::atomic<int> most_running_ = 0;
    std::atomic<std::size_t> fits_begun_ = 0;
    std::mutex cache_mutex_;
    RowStore cache_;
    std::vector<std::jthread> spare_;  ///< The planner thread adds to these, so they must outlive `pool_`.
    std::vector<std::jthread> pool_;
};

}  // namespace descent
