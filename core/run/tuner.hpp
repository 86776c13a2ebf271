// Fits one run with the best of the values that its settings list, for any model.
#pragma once

#include "core/run/ensemble.hpp"

namespace descent {

/// It keeps its solvers, so a later fit may raise the settings that the model shares. An ensemble is tuned as a whole.
class Tuner {
public:
    explicit Tuner(const RunData& data) : data_(data) {}

    /// Candidates that diverge or fail drop out, unless all do. Throws what a solver throws.
    Fit fit(const FitSpec& spec, const Extras& extras);

private:
    struct KeptSolver {
        std::unique_ptr<Ensemble> solver;
        // Those of its last fit.
        std::optional<int> steps;
        StepRule step_rule;
    };

    /// `values` are those that make the candidate. A solver is replaced if it cannot continue its training.
    Ensemble& solver_for(const FitSpec& candidate, const Overrides& values);
    std::size_t best_of(const FitSpec& spec, const std::vector<Overrides>& candidates);

    const RunData& data_;
    std::map<Overrides, KeptSolver> solvers_;
    Sample validation_;
    int validated_n_ = -1;
};

}  // namespace descent
