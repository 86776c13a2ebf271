// Background work of which only the latest matters: a verdict, the theory's curves, the inspector's refit.
#pragma once

#include <QCoreApplication>
#include <exception>
#include <functional>
#include <stop_token>

namespace descent {

class Chore {
public:
    /// Runs a function on the GUI thread, unless the chore has been superseded by then.
    using Deliver = std::function<void(std::function<void()>)>;
    using Work = std::function<void(const std::stop_token&, const Deliver&)>;

    Chore() = default;
    ~Chore() { cancel(); }
    Chore(const Chore&) = delete;
    Chore& operator=(const Chore&) = delete;

    /// Stops the work before it. The work must own copies of what it reads.
    void start(Work work);
    void cancel();
    [[nodiscard]] bool busy() const { return busy_; }

    /// Whether any chore's work or delivery is outstanding.
    static bool anyBusy();

    using Advance = std::function<void(double)>;
    /// For an export: does the work in the background while this thread goes on handling its events, and passes on the
    /// share that is done. What either of the two throws ends it.
    template <typename Result>
    static Result await(const std::function<Result(const std::stop_token&, const Advance&)>& work,
                        const Advance& advance) {
        Result result;
        std::exception_ptr failure;
        double done = 0;
        Chore chore;
        chore.start([&result, &failure, &done, work](const std::stop_token& stop, const Deliver& deliver) {
            try {
                deliver([&result, made = work(stop, [&](double share) { deliver([&done, share] { done = share; }); })] {
                    result = made;
                });
            } catch (const std::exception&) {
                deliver([&failure, error = std::current_exception()] { failure = error; });
            }
        });
        while (chore.busy()) {
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
            advance(done);
        }
        if (failure) std::rethrow_exception(failure);
        return result;
    }

private:
    void setBusy(bool busy);

    std::stop_source stop_;
    bool busy_ = false;
};

}  // namespace descent
