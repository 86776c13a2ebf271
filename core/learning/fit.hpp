// What a solver returns.
#pragma once

#include <functional>
#include <map>
#include <memory>

#include "core/learning/probes/metrics.hpp"
#include "core/math/linear_algebra/products.hpp"

namespace descent {

/// Takes inputs as they were drawn, before any scaling. Several outputs stand one after another.
using Predictor = std::function<Vector(const Points&)>;

/// The functions that a solver's fits are weighted sums of. For each of the weights it gives a column for each output,
/// whose bits do not depend on the other weights. It is valid as long as the solver.
using Basis = std::function<std::vector<Matrix>(const Points& x, const WeightList& weights)>;

struct NamedArray {
    std::vector<std::string> columns;
    Matrix values;
};

/// What the inspector can show of a fit's insides. A model fills what it has.
struct FitInternals {
    /// For `inspect` to write, each under a name that the model lists.
    std::map<std::string, NamedArray> arrays;
    /// Set if the fit is a function of the inputs' length along this unit vector.
    Vector direction;
    /// Whether that function is the truth's mirror image, as it is where the direction was found with the other sign.
    bool mirrored = false;
    /// Its kinks, along the direction.
    Vector kinks;
    /// Otherwise, neurons on embedded inputs, each of which makes a kink where its input is zero.
    Points neurons;
    /// Whether training has moved the kinks away from where these put them.
    bool kinks_moved = false;
    /// Untied neurons as they are now, on embedded inputs, and a column of top weights for each output.
    Points trained;
    Matrix top;
};

struct Fit {
    /// Valid until the solver fits again, or as long as the basis.
    Predictor predict;
    /// Optional: fits of one basis can be predicted together, for little more than the cost of one.
    std::shared_ptr<const Basis> basis;
    std::shared_ptr<const Matrix> weights;
    /// The predictions on the test and training points. If a solver leaves them out, `predict` gives them; so with the
    /// training error.
    Vector test;
    Vector train;
    Metrics metrics;
    /// Set if the model brings a truth of its own in place of the problem's.
    Predictor own_truth;
    /// The step that was taken, if the model trains.
    std::optional<double> step_size;

    // Only if that work was asked for:
    FitInternals internals;
    Vector singular_values;  ///< Of the feature matrix.
    double ridge = 0;        ///< The one that damps them.

    /// Whether its predictions may be put off until the solver has fitted again, without holding much memory.
    [[nodiscard]] bool may_wait() const { return basis && weights->size() <= 1 << 19; }
    /// Sets the basis, the weights and `predict`.
    void expand_in(const std::shared_ptr<const Basis>& functions, Matrix coefficients);
};

/// What each fit's `predict` gives.
std::vector<Vector> predict_together(const std::vector<const Fit*>& fits, const Points& x);

}  // namespace descent
