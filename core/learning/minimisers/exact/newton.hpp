// Newton's method for a convex loss with a penalty on the weights.
#pragma once

#include "core/learning/minimisers/exact/classifier.hpp"

namespace descent {

/// A loss as Newton's method sees it. It returns the first derivatives at these outputs. If `curvatures` is not null,
/// it also sets that, as `Curvatures::of_loss` in newton_step.hpp describes.
using Derivatives = std::function<Matrix(const Matrix& outputs, Matrix* curvatures)>;

/// A fit that is only the start of the next one needs to be no more than `rough`.
enum class Accuracy { rough, full };

/// Moves `fit` to the minimum of the summed loss plus penalty·‖w‖². Throws LostInRounding if it cannot get there.
/// A step costs O(n·min(n, p)²), and a whole fit usually takes 10 to 100 steps.
void minimise_by_newton(const ClassProblem& problem, const Derivatives& loss, double penalty, Accuracy accuracy,
                        Classifier& fit);

/// The rounding error of an output, for a fit with dual coefficients of this length.
double output_rounding(const LinearFunctions& functions, double dual_length);

}  // namespace descent
