// What the models share that are linear in their weights.
#pragma once

#include "core/models/solver.hpp"
#include "core/numerics/least_squares.hpp"

namespace descent {

/// The metrics of the functions below.
std::vector<const Quantity*> linear_metrics();

/// Which labels a linear method is being applied to.
enum class Labels { noisy, clean, noise };

/// The fit of a method that is linear in the labels, so that Eq. 18 splits its error in two.
Fit linear_fit(const Sample& train, const Vector& test_truth, const Extras& extras,
               const std::function<Fit(const Vector& y, Labels which)>& solve);

/// The metrics that a solution gives for nothing.
Fit fit_from(const LinearSolution& solution, const Vector& y, Vector test, Predictor predict);

/// Adds the extras that describe the feature matrix.
void add_conditioning(Fit& fit, LeastSquares& system, double ridge, const Extras& extras);

}  // namespace descent
