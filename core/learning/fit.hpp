// What a solver returns.
#pragma once

#include <functional>
#include <map>
#include <memory>

#include "core/learning/probes/metrics.hpp"
#include "core/math/linear_algebra/products.hpp"

namespace descent {

class RunData;
struct Loss;
struct Sample;

/// Computes a fit's outputs for inputs as RunData gives them, before the model's own scaling. Several outputs stand one
/// after another.
using Predictor = std::function<Vector(const Points&)>;

/// The functions, such as features, of which a solver's fits are weighted sums. For each matrix of weights it returns
/// those sums at x, with a column for each output. The bits of one result do not depend on the other matrices. A basis
/// is valid as long as its solver.
using Basis = std::function<std::vector<Matrix>(const Points& x, const WeightList& weights)>;

struct NamedArray {
    std::vector<std::string> columns;
    Matrix values;
};

/// Column names such as x1, x2, ….
std::vector<std::string> numbered_columns(const std::string& stem, Index count);

/// What the inspector can show of a fit's insides. A model fills only the fields that apply to it.
struct FitInternals {
    /// The tables that `inspect` writes, under the names in `Model::arrays`.
    std::map<std::string, NamedArray> arrays;
    /// Set if the fit depends only on the inputs' projection onto this unit vector.
    Vector direction;
    /// True if the direction was found with the opposite sign, so that the fit along it mirrors the truth.
    bool mirrored = false;
    /// Where the fit has kinks along the direction.
    Vector kinks;
    /// For a fit without a direction: its neurons, on embedded inputs. Each makes a kink where its input is zero.
    Points neurons;
    /// True if training has moved the kinks away from the places given above.
    bool kinks_moved = false;
    /// If the neurons are trained: their present weights, on embedded inputs. `top` has a column for each output.
    Points trained;
    Matrix top;
    /// For such a network: the outputs of each hidden layer, with a row for each input. It is valid as long as
    /// `Fit::predict` is.
    std::function<std::vector<Matrix>(const Points& x)> neuron_outputs;
    /// The weights into each hidden layer and into the outputs, with a row for each neuron and without biases.
    std::vector<Matrix> connections;
};

struct Fit {
    /// Valid until the solver fits again. If the fit has a basis, it stays valid for as long as the solver exists.
    Predictor predict;
    /// Optional. Fits that share a basis can be predicted together, for little more than the cost of one.
    std::shared_ptr<const Basis> basis;
    std::shared_ptr<const Matrix> weights;
    /// What `predict` adds to each output. Empty if there is no intercept.
    Eigen::RowVectorXd intercept;
    /// The predictions on the test and training points. A solver may leave them empty, and Trial then calls `predict`.
    /// Trial also computes the training error if the solver does not set it.
    Vector test;
    Vector train;
    Metrics metrics;
    /// Set if the model brings a truth of its own in place of the problem's.
    Predictor own_truth;
    /// Returns all weights that were fitted, for probes. Empty for a kernel, which has none. Like `predict`, it must be
    /// called before the solver fits again.
    std::function<Vector()> parameters;
    /// Optional, and valid as long as `parameters`: the largest eigenvalue of the training loss's Hessian, in the units
    /// of the step.
    std::function<double()> sharpness;
    /// Likewise: the tangent kernel on the first `count` training samples, at the start of the training or now.
    std::function<Matrix(Index count, bool at_start)> tangent_kernel;
    /// Likewise: the training samples that the tangent kernel is on, if they are not the run's but a subsample.
    const Sample* subsample = nullptr;
    /// That subsample, or else the run's training samples.
    [[nodiscard]] const Sample& trained_on(const RunData& data) const;
    /// Likewise: the mean squared error on each training label, of the fit to the other samples. It may return NaN.
    std::function<double()> leave_one_out;
    /// Likewise, if the fit is the mean of a Gaussian process: that process's variance at each input.
    Predictor variance;
    /// Whether the outputs are the intercept plus a linear function of the weights whose length is `weight_norm`.
    bool linear_in_weights = false;
    /// The training samples that are support vectors, if the fit has such.
    std::vector<Index> support;
    /// The loss that was minimised. Trial sets it.
    const Loss* loss = nullptr;
    /// The step size that was used, if the model trains.
    std::optional<double> step_size;

    // The internals and the singular values are filled only if that extra work was asked for.
    FitInternals internals;
    Vector singular_values;  ///< Of the feature matrix.
    double ridge = 0;        ///< The ridge that was used, which damps the small singular values.

    /// Whether its test predictions can be put off until the solver has fitted again, without holding much memory.
    [[nodiscard]] bool may_wait() const { return basis && weights->size() <= 1 << 19; }
    /// Sets the basis, the weights and `predict`.
    void expand_in(const std::shared_ptr<const Basis>& functions, Matrix coefficients);
    /// Sets the intercept, and adds it to `predict` and to the predictions that are made already.
    void add_intercept(const Eigen::RowVectorXd& constants);
};

/// Returns what each fit's `predict` would, with one pass over x for consecutive fits that share a basis.
std::vector<Vector> predict_together(const std::vector<const Fit*>& fits, const Points& x);

}  // namespace descent
