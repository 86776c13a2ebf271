#include "core/base/system/cores.hpp"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

#include "core/base/system/blas.hpp"

namespace descent {
namespace {

std::atomic<int> allowed_cores = 1;
std::atomic<int> busy_cores = 0;

bool has_idle_core() {
    return allowed_cores > 1 && busy_cores < allowed_cores;
}

/// One call of in_parallel, whose parts are handed out to the threads.
struct SharedLoop {
    const std::function<void(std::ptrdiff_t)>& body;
    std::ptrdiff_t count;
    /// The first part that no thread has taken yet.
    std::ptrdiff_t next = 0;
    /// How many pool threads are running one of its parts.
    int workers = 0;
    std::exception_ptr error;
};

/// Threads that run parts of the callers' loops, as long as fewer cores are busy than allowed.
class ThreadPool {
public:
    /// Offers the loop to the pool, works on it too, and returns when all parts are done.
    void run_shared(SharedLoop& loop) {
        std::unique_lock lock(mutex_);
        while (std::ssize(threads_) < std::min<std::ptrdiff_t>(allowed_cores, loop.count) - 1)
            threads_.emplace_back([this](const std::stop_token& stop) { run_worker(stop); });
        loops_.push_back(&loop);
        loop_posted_.notify_all();
        while (loop.next < loop.count) run_part(loop, lock);
        std::erase(loops_, &loop);
        worker_left_.wait(lock, [&] { return loop.workers == 0; });
        if (loop.error) std::rethrow_exception(loop.error);
    }

private:
    /// Runs the loop's next part with the lock released. After an exception the remaining parts are skipped.
    static void run_part(SharedLoop& loop, std::unique_lock<std::mutex>& lock) {
        const std::ptrdiff_t part = loop.next++;
        lock.unlock();
        try {
            loop.body(part);
            lock.lock();
        } catch (...) {
            lock.lock();
            loop.error = std::current_exception();
            loop.next = loop.count;
        }
    }

    void run_worker(const std::stop_token& stop) {
        become_worker_thread();
        std::unique_lock lock(mutex_);
        SharedLoop* loop = nullptr;
        const auto find_work = [&] {
            const auto open =
                std::ranges::find_if(loops_, [](const SharedLoop* one) { return one->next < one->count; });
            loop = open != loops_.end() && has_idle_core() ? *open : nullptr;
            return loop != nullptr;
        };
        while (loop_posted_.wait(lock, stop, find_work)) {
            ++loop->workers;
            ++busy_cores;
            run_part(*loop, lock);
            --busy_cores;
            if (--loop->workers == 0) worker_left_.notify_all();
        }
    }

    std::mutex mutex_;
    std::condition_variable_any loop_posted_;
    std::condition_variable worker_left_;
    std::vector<SharedLoop*> loops_;
    std::vector<std::jthread> threads_;
};

ThreadPool thread_pool;

}  // namespace

void allow_cores(int count) {
    allowed_cores = count;
}

CoreInUse::CoreInUse() {
    ++busy_cores;
}

CoreInUse::~CoreInUse() {
    --busy_cores;
}

void in_parallel(std::ptrdiff_t count, const std::function<void(std::ptrdiff_t)>& body) {
    if (count > 1 && has_idle_core()) {
        SharedLoop loop{body, count};
        return thread_pool.run_shared(loop);
    }
    for (std::ptrdiff_t part = 0; part < count; ++part) body(part);
}

}  // namespace descent
