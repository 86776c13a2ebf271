// Work on another thread of which only the latest request matters, such as the inspector's refit of a run.
#pragma once

#include <QCoreApplication>
#include <functional>
#include <future>
#include <set>
#include <stop_token>

namespace descent {

/// Runs one piece of work at a time on a thread pool. Its methods are for the GUI thread, and none of them waits.
///
/// This is not a QFuture, because the core is stopped through a std::stop_token, which a QPromise does not give, and
/// because a QFuture stores every intermediate result for as long as it lives.
class BackgroundTask {
public:
    /// Sends a result to the GUI thread, as a function to run there. The work may call it any number of times. The
    /// function never runs after the task has been cancelled, restarted or destroyed, so it may safely use the object
    /// that owns the task.
    using Deliver = std::function<void(std::function<void()>)>;
    using Work = std::function<void(const std::stop_token&, const Deliver&)>;

    BackgroundTask() = default;
    ~BackgroundTask() { cancel(); }
    BackgroundTask(const BackgroundTask&) = delete;
    BackgroundTask& operator=(const BackgroundTask&) = delete;

    /// Cancels the previous work and starts this one. The work may outlive the task, so it must own copies of all that
    /// it reads.
    void start(Work work);
    /// Asks the work to stop, and drops whatever it has yet to deliver.
    void cancel();
    /// Whether the work is still running, or some of its results have yet to arrive.
    [[nodiscard]] bool busy() const { return busyTasks_.contains(this); }
    static bool anyBusy() { return !busyTasks_.empty(); }

private:
    static inline std::set<const BackgroundTask*> busyTasks_;
    std::stop_source stop_;
};

/// Is called with the share of a long export that is done, from 0 to 1. It may throw Stopped to cancel the export.
using ReportProgress = std::function<void(double)>;

/// Runs the work in the background and returns its result, or throws what it threw. Meanwhile this thread handles its
/// events, and calls `progress` with the share that the work last reported. If `progress` throws, the work is
/// cancelled.
template <typename Result>
Result runInBackground(const std::function<Result(const std::stop_token&, const ReportProgress&)>& work,
                       const ReportProgress& progress) {
    const auto job = std::make_shared<std::packaged_task<Result(const std::stop_token&, const ReportProgress&)>>(work);
    std::future<Result> result = job->get_future();
    double done = 0;
    BackgroundTask task;
    task.start([job, &done](const std::stop_token& stop, const BackgroundTask::Deliver& deliver) {
        (*job)(stop, [&](double share) { deliver([&done, share] { done = share; }); });
    });
    while (task.busy()) {
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        progress(done);
    }
    return result.get();
}

}  // namespace descent
