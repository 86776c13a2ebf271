// A model at work on one run's data.
#pragma once

#include "core/learning/fit.hpp"
#include "core/learning/models/model.hpp"
#include "core/tasks/run_data.hpp"

namespace descent {

/// From fit to fit only the model's shared settings change, and they only rise. If n is one of them, the data grows.
/// A fit's bits do not depend on the fits before it.
class Solver {
public:
    explicit Solver(const RunData& data) : data_(data) {}
    virtual ~Solver() = default;

    /// Throws SolveError, Diverged or Stopped.
    virtual Fit fit(const Learner& learner, const Extras& extras) = 0;
    /// Tuning needs only a candidate's predictions.
    virtual Fit fit_candidate(const Learner& learner) { return fit(learner, {}); }

protected:
    const RunData& data_;
};

/// A solver that is handed its model's own model.
template <typename ModelType>
class SolverOf : public Solver {
public:
    using Solver::Solver;

    Fit fit(const Learner& learner, const Extras& extras) final { return solve(model_of(learner), extras); }

protected:
    static const ModelType& model_of(const Learner& learner) { return static_cast<const ModelType&>(learner); }
    virtual Fit solve(const ModelType& model, const Extras& extras) = 0;
};

/// Draws rows until there are `count` standard Gaussian neurons.
void extend_neurons(Points& neurons, Index count, Index d, const RunData& data);

/// A layer as it was initialised, with the array "neurons".
FitInternals layer_internals(const Points& neurons, bool kinked);
/// Untied neurons, with the arrays "neurons" and "trained", whose first columns are these top weights.
FitInternals untied_internals(const Points& start, const Points& trained, const std::vector<std::string>& top_columns,
                              const Matrix& start_top, const Matrix& top, bool kinked);

}  // namespace descent
