// The mean share misclassified of a linear classifier, predicted with no fit. These are the replica equations of Gerace
// et al. (2020) and Loureiro et al. (2021), and of Mignacco et al. (2020) for the Gaussian mixture.
#pragma once

#include "core/learning/losses/loss.hpp"
#include "core/theory/mode_sums.hpp"

namespace descent {

struct Classification {
    const Loss& loss;
    double samples;
    double label_noise;
    /// The prediction is for the best of these ridges. If there are none, it is for the best power of ten.
    std::vector<double> ridges;
};

struct ClassPrediction {
    /// NaN if the equations have no solution that could be found.
    double error = NAN;
    /// The scale at which the modes were summed. For the mixture it means nothing.
    double scale = NAN;
};

/// For the labels sign(truth + noise), taking the truth's values to be Gaussian. `features` is the number of random
/// features, or infinite for the kernel itself.
ClassPrediction predict_for_signs(const Modes& modes, double features, double noise_variance,
                                  const Classification& fit);

/// For a linear fit to that many coordinates of x = y·separation·e₁ + a standard Gaussian.
ClassPrediction predict_for_mixture(double coordinates, double separation, const Classification& fit);

}  // namespace descent
