// What all models that train step by step share: the loop, its checkpoints, and the rules for the step size.
#pragma once

#include <cmath>
#include <optional>
#include <type_traits>

#include "core/base/errors.hpp"
#include "core/settings/setting_reader.hpp"

namespace descent {

struct Diverged : SolveError {
    using SolveError::SolveError;

    static Diverged by_step(int step) {
        return Diverged{"the loss blew up by step " + std::to_string(step) + ": try a smaller step_size"};
    }
};

constexpr double most_growth = 1e6;

inline bool blown_up(double loss, double start_loss) {
    return !std::isfinite(loss) || loss > most_growth * start_loss;
}

/// Counts the steps of one descent, so that a later call goes on from where the last one stopped.
class Descent {
public:
    /// Calls loss() at every point, and step() between two, which may take several and return how many. Throws Diverged
    /// if the loss is not finite or has passed a million times its start.
    template <typename Loss, typename Step>
    void advance_to(int until, const std::stop_token& stop, const Loss& loss, const Step& step) {
        for (;;) {
            throw_if_stopped(stop);
            const double now = loss();
            if (!start_loss_) start_loss_ = now;
            if (blown_up(now, *start_loss_)) throw Diverged::by_step(steps_);
            if (steps_ >= until) return;
            if constexpr (std::is_void_v<decltype(step())>) {
                step();
                ++steps_;
            } else {
                steps_ += step();
            }
        }
    }

    /// Those taken so far.
    [[nodiscard]] int steps() const { return steps_; }
    [[nodiscard]] double most_loss() const { return most_growth * start_loss_.value_or(INFINITY); }

private:
    int steps_ = 0;
    std::optional<double> start_loss_;
};

/// The setting step_size as the network and the linear models take it.
class StepSize {
public:
    explicit StepSize(const SettingReader& read)
        : fixed_(read.word("step_size") == "paper" ? 1 / std::sqrt(read.real("p")) : read.number("step_size")) {}

    [[nodiscard]] bool automatic() const { return !fixed_; }

    /// The loss's largest curvature is asked for only if it is needed.
    template <typename Curvature>
    [[nodiscard]] double value(const Curvature& largest_curvature) const {
        if (fixed_) return *fixed_;
        const double curvature = largest_curvature();
        return curvature > 0 ? 1 / curvature : 1;
    }

private:
    std::optional<double> fixed_;
};

}  // namespace descent
