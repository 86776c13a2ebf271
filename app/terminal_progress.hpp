// Shows progress on standard error. On a terminal it rewrites one line; in a log it adds a line every five seconds.
#pragma once

#include <fmt/format.h>

#include <chrono>
#include <cmath>
#include <iostream>
#include <string>

#include "core/base/system/process.hpp"
#include "core/run/runner.hpp"

namespace descent {

class TerminalProgress {
public:
    void show(const Progress& progress) {
        if (progress.total > 0)
            show(fmt::format("{} of {} fits, about {:.0f} s left", progress.done, progress.total,
                             std::ceil(progress.seconds_left)));
    }
    void show(const std::string& path, double share) {
        show(fmt::format("{}: {:.0f}% of the frames", path, 100 * share));
    }
    void clear() const {
        if (terminal_) std::cerr << "\033[K";
    }

private:
    using Clock = std::chrono::steady_clock;

    void show(const std::string& text) {
        if (Clock::now() < next_) return;
        next_ = Clock::now() + std::chrono::milliseconds(terminal_ ? 200 : 5000);
        std::cerr << text << (terminal_ ? "\033[K\r" : "\n");
    }

    bool terminal_ = standard_error_is_terminal();
    Clock::time_point next_ = Clock::now() + std::chrono::milliseconds(500);
};

}  // namespace descent
