// Background work of which only the latest matters: a verdict, the theory's curves, the inspector's refit.
#pragma once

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

private:
    void setBusy(bool busy);

    std::stop_source stop_;
    bool busy_ = false;
};

}  // namespace descent
