// A solver fits one model to one run's data.
#pragma once

#include "core/learning/fit.hpp"
#include "core/learning/models/model.hpp"
#include "core/tasks/run_data.hpp"

namespace descent {

/// One solver serves a whole sweep. From point to point only the settings in `Model::shared_settings` change, and they
/// only rise. If n rises, the run's data grows. With `Model::one_solver_tunes`, it also gets every candidate of the
/// tuned settings at each point, and otherwise the candidates of the shared ones. Its steps never fall, and its step
/// rule never changes. A fit's bits must not depend on the fits before it.
class Solver {
public:
    explicit Solver(const RunData& data) : data_(data) {}
    virtual ~Solver() = default;

    /// Throws SolveError, Diverged or Stopped.
    virtual Fit fit(const Learner& learner, const Extras& extras) = 0;
    /// A fit for tuning, which needs only `predict`. A solver may skip the rest.
    virtual Fit fit_candidate(const Learner& learner) { return fit(learner, {}); }

protected:
    const RunData& data_;
};

/// A solver whose `solve` gets the learner as its real type.
template <typename ModelType>
class SolverOf : public Solver {
public:
    using Solver::Solver;

    Fit fit(const Learner& learner, const Extras& extras) final { return solve(model_of(learner), extras); }

protected:
    static const ModelType& model_of(const Learner& learner) { return static_cast<const ModelType&>(learner); }
    virtual Fit solve(const ModelType& model, const Extras& extras) = 0;
};

/// Adds standard Gaussian rows from the stream until there are `count`. Throws Stopped.
void extend_normal_rows(Points& rows, Index count, Index d, const RandomStream& stream, const std::stop_token& stop);
/// The same for a run's first layer of neurons.
void extend_neurons(Points& neurons, Index count, Index d, const RunData& data);

/// The names of a table's columns, one for each output: "top", or "top1", "top2", ….
std::vector<std::string> top_names(Index outputs, const std::string& stem = "top");

/// The internals of a layer that is not trained, with the array "neurons".
FitInternals layer_internals(const Points& neurons, bool kinked);
/// The internals of a trained layer, with the arrays "neurons" (at the start) and "trained". Each array starts with the
/// top weights.
FitInternals trained_layer_internals(const Points& start, const Points& trained,
                                     const std::vector<std::string>& top_columns, const Matrix& start_top,
                                     const Matrix& top, bool kinked);

}  // namespace descent
