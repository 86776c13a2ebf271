// What a solver returns.
#pragma once

#include <functional>
#include <map>

#include "core/models/metrics.hpp"
#include "core/numerics/matrix.hpp"

namespace descent {

/// Takes inputs as they were drawn, before any scaling. Several outputs stand one after another.
using Predictor = std::function<Vector(const Points&)>;

struct NamedArray {
    std::vector<std::string> columns;
    Matrix values;
};

/// What the inspector can show of a fit's insides. A model fills what it has.
struct Anatomy {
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
    /// Valid until the solver fits again.
    Predictor predict;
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
    Anatomy anatomy;
    Vector singular_values;  ///< Of the feature matrix.
    double ridge = 0;        ///< The one that damps them.
};

}  // namespace descent
