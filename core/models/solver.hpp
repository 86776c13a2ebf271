// A model at work on one run's data, and what it returns.
#pragma once

#include <functional>
#include <map>

#include "core/models/metrics.hpp"
#include "core/models/model.hpp"
#include "core/numerics/least_squares.hpp"
#include "core/problem/data.hpp"

namespace descent {

/// Takes inputs as they were drawn, before any scaling.
using Predictor = std::function<Vector(const Points&)>;

struct NamedArray {
    std::vector<std::string> columns;
    Matrix values;
};

struct Fit {
    Vector test;  ///< The predictions on the test points.
    Metrics metrics;
    /// Valid until the solver fits again.
    Predictor predict;
    /// Set if the model brings a truth of its own in place of the problem's.
    Predictor own_truth;
    /// The step that was taken, if the model trains.
    std::optional<double> step_size;
    /// "neurons" and "direction", if arrays were asked for.
    std::map<std::string, NamedArray> arrays;
    Vector singular_values;
};

struct Diverged : SolveError {
    using SolveError::SolveError;
};

/// Throws Diverged if the loss is not finite or has passed a million times its start.
void check_divergence(double loss, double start_loss, int step);

/// The problem stays the same from fit to fit, and the model's shared settings only rise. A fit's bits do not depend
/// on the fits before it.
class Solver {
public:
    explicit Solver(const RunData& data) : data_(data) {}
    virtual ~Solver() = default;
    /// Throws SolveError, Diverged or Stopped.
    virtual Fit fit(const FitOptions& options, const Extras& extras) = 0;

protected:
    const RunData& data_;
};

template <typename Concrete>
std::unique_ptr<Solver> start_solver(const RunData& data) {
    return std::make_unique<Concrete>(data);
}

inline std::string no_obstacle(const FitOptions& /*options*/) {
    return {};
}

/// Inputs as the two-layer models see them: near unit length, with Remark 2's last coordinate if they have a bias.
Points embed(const Points& x, InputLaw law, bool bias);

/// Draws rows until there are `count` standard Gaussian neurons.
void extend_neurons(Points& neurons, Index count, Index d, const RunData& data);
NamedArray neuron_array(const Points& neurons);

/// Which labels a linear method is being applied to.
enum class Labels { noisy, clean, noise };

/// The fit of a method that is linear in the labels, so that Eq. 18 splits its error in two.
Fit linear_fit(const Sample& train, const Vector& test_truth, const Extras& extras,
               const std::function<Fit(const Vector& y, Labels which)>& solve);

/// The metrics that a solution gives for nothing.
Fit fit_from(const LinearSolution& solution, const Vector& y, Vector test, Predictor predict);

/// Adds the extras that describe the feature matrix.
void add_conditioning(Fit& fit, LeastSquares& system, const Extras& extras);

/// Seconds for a least-squares solve of this shape.
double solve_cost(double rows, double columns);

}  // namespace descent
