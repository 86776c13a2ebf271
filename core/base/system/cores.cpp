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

struct SharedLoop {
    const std::function<void(std::ptrdiff_t)>& body;
    std::ptrdiff_t count;
    std::ptrdiff_t next = 0;
    int helpers = 0;
    std::exception_ptr error;
};

class Crew {
public:
    void allow(int count) { allowed_ = count; }
    void take(int cores) { taken_ += cores; }
    [[nodiscard]] bool has_idle_core() const { return allowed_ > 1 && taken_ < allowed_; }

    void share(SharedLoop& loop) {
        std::unique_lock lock(mutex_);
        while (std::ssize(threads_) < std::min<std::ptrdiff_t>(allowed_, loop.count) - 1)
            threads_.emplace_back([this](const std::stop_token& stop) { help(stop); });
        loops_.push_back(&loop);
        posted_.notify_all();
        while (loop.next < loop.count) run_part(loop, lock);
        std::erase(loops_, &loop);
        left_.wait(lock, [&] { return loop.helpers == 0; });
        if (loop.error) std::rethrow_exception(loop.error);
    }

private:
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

    void help(const std::stop_token& stop) {
        become_worker_thread();
        std::unique_lock lock(mutex_);
        SharedLoop* loop = nullptr;
        const auto find_work = [&] {
            const auto open =
                std::ranges::find_if(loops_, [](const SharedLoop* one) { return one->next < one->count; });
            loop = open != loops_.end() && has_idle_core() ? *open : nullptr;
            return loop != nullptr;
        };
        while (posted_.wait(lock, stop, find_work)) {
            ++loop->helpers;
            take(1);
            run_part(*loop, lock);
            take(-1);
            if (--loop->helpers == 0) left_.notify_all();
        }
    }

    std::atomic<int> allowed_ = 1;
    std::atomic<int> taken_ = 0;
    std::mutex mutex_;
    std::condition_variable_any posted_;
    std::condition_variable left_;
    std::vector<SharedLoop*> loops_;
    std::vector<std::jthread> threads_;
};

Crew& crew() {
    static Crew only;
    return only;
}

}  // namespace

void allow_cores(int count) {
    crew().allow(count);
}

CoreInUse::CoreInUse() {
    crew().take(1);
}

CoreInUse::~CoreInUse() {
    crew().take(-1);
}

void in_parallel(std::ptrdiff_t count, const std::function<void(std::ptrdiff_t)>& body) {
    if (count > 1 && crew().has_idle_core()) {
        SharedLoop loop{body, count};
        return crew().share(loop);
    }
    for (std::ptrdiff_t part = 0; part < count; ++part) body(part);
}

}  // namespace descent
