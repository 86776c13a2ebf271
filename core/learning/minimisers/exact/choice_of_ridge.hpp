// An exact classifier for any ridge: a number above 0, the limit at 0, or the best one.
#pragma once

#include "core/learning/minimisers/exact/classifier.hpp"

namespace descent {

/// Minimises the mean loss plus ridge·‖w‖², so scikit-learn's C is 1/(2·n·ridge). At ridge 0 it returns the limit of
/// small ridges. If the weights grow without end in that limit, it returns their direction, scaled to margins of at
/// least 1.
///
/// Throws SolveError. At ridge 0 that happens where the largest margin is below about 1e-5 of the features' length, as
/// with the Gaussian kernel on noisy labels in the plane, or in a few runs at the interpolation threshold.
Classifier fit_classifier(const ClassProblem& problem, const Loss& loss, double ridge);

/// The power of ten with the fewest mistakes in five-fold cross-validation. Among equals, the least loss decides.
double cross_validated_ridge(const ClassProblem& problem, const Loss& loss);

}  // namespace descent
