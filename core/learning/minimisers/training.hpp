// The training loop, which serves every model that is trained step by step.
#pragma once

#include <map>
#include <optional>
#include <stop_token>
#include <string>
#include "core/base/errors.hpp"
#include "core/learning/losses/loss.hpp"
#include "core/learning/minimisers/batches.hpp"
#include "core/learning/minimisers/optimiser.hpp"
#include "core/learning/minimisers/step_rule.hpp"

namespace descent {

struct Diverged : SolveError {
    /// `advice` continues "try a smaller step_size".
    explicit Diverged(int step, const std::string& advice = {})
        : SolveError("the loss blew up by step " + std::to_string(step) + ": try a smaller step_size" + advice) {}
};

/// A loss has diverged once it is this many times its first value.
constexpr double most_growth = 1e6;

inline bool blown_up(double loss, double start_loss) {
    return !std::isfinite(loss) || loss > most_growth * start_loss;
}

/// The loop counts the steps, fetches each step's batch, applies the optimiser, notices divergence and stops on
/// request. A model derives from it, and gives its loss in `evaluate` and its move in `step`.
class Training {
public:
    virtual ~Training() = default;

    /// Goes on from the steps taken so far, so a sweep over steps is one training. Throws Diverged or Stopped.
    void advance_to(int until);
    [[nodiscard]] int steps_taken() const { return steps_; }

protected:
    Training(std::stop_token stop, const StepRule& rule, const Optimiser& optimiser = optimisers().front())
        : stop_(std::move(stop)), step_rule_(rule), optimiser_(optimiser) {}

    /// Returns the loss at the present weights, and keeps whatever `step` needs, such as the gradient. The batch is
    /// null if the model has set no `batches_`.
    virtual double evaluate(const Batch* batch) = 0;
    /// Moves the weights, and returns how many steps that was. The plain way is one step, by a call of `update` for
    /// each block of weights. A fused shortcut may take several, but must not pass `until`.
    virtual int step(int until) = 0;

    /// weights ← (1 − shrink)·weights − step_size·direction, where the optimiser turns the gradient into the direction.
    /// The schedule multiplies both `shrink` and `step_size`.
    template <typename Weights>
    void update(Weights& weights, const Weights& gradient, double step_size, double shrink = 0) {
        UpdateRule& rule = rules_[&weights];
        if (!rule) rule = optimiser_.start(weights.size(), step_rule_.momentum);
        rule({weights.data(), gradient.data(), weights.size(), 1 - scheduled_ * shrink, scheduled_ * step_size});
    }
    /// A `step` that takes several steps by `update` must call this before each.
    void schedule_for(int step) { scheduled_ = step_rule_.factor(step); }
    /// The loss above which the training counts as diverged. A fused shortcut should return when it is passed.
    [[nodiscard]] double most_loss() const { return most_growth * start_loss_.value_or(INFINITY) - usual_loss_; }

    /// Where each step's samples come from. Null for a model that keeps its own.
    Batches* batches_ = nullptr;
    /// Is added to the loss before its growth is judged, since the loss of a small batch may start near 0.
    double usual_loss_ = 0;
    std::string divergence_advice_;

private:
    std::stop_token stop_;
    StepRule step_rule_;
    double scheduled_ = 1;
    const Optimiser& optimiser_;
    std::map<const void*, UpdateRule> rules_;  ///< By the address of their weights.
    int steps_ = 0;
    std::optional<double> start_loss_;
};

/// In online training, the sharpness is measured on this many fresh samples.
constexpr Index fresh_probe_samples = 1000;

/// The setting step_size, as the network and the linear models read it.
class StepSize {
public:
    explicit StepSize(const SettingReader& read)
        : fixed_(read.word("step_size") == "paper" ? 1 / std::sqrt(read.real("p")) : read.number("step_size")) {}

    /// None for auto.
    [[nodiscard]] std::optional<double> given() const { return fixed_; }
    /// The given step, or else 1 over the objective's largest curvature, which is computed only then.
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
