// The setting final_ridge: an exact fit of a network's output layer, after its training.
#pragma once

#include "core/learning/solver.hpp"

namespace descent {

/// The outputs of the last hidden layer, with a row for each input.
using LastLayer = std::function<Matrix(const Points& x)>;

/// Fits the training samples on those outputs divided by √p, as random features are fitted, and makes that the fit's
/// predictor. It adds the weights to the internals, as the array "refit". The intercept is not penalised.
void refit_output_layer(const LastLayer& last_layer, const Learner& learner, bool intercept, const RunData& data,
                        Fit& fit);

/// The seconds and the bytes that this takes for p neurons.
double refit_cost(const Learner& learner, const Problem& problem, double p);
double refit_memory(const Learner& learner, const Problem& problem, double p);

}  // namespace descent
