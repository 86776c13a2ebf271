// The mean test error of ridge regression, predicted from a spectrum with no fit (Simon, Karkada, Ghosh and Belkin
// 2023). With infinitely many features it is the learning curve of Canatar, Bordelon and Pehlevan (2021).
#pragma once

#include <vector>

#include "core/theory/mode_sums.hpp"

namespace descent {

struct Regression {
    double samples;
    double features;  ///< The number of random features; infinite for the kernel itself.
    double noise_variance;
    /// The prediction is for the best of these ridges. If there are none, it is for the best of all possible ridges.
    std::vector<double> ridges;
    /// How many fits are averaged. They share their samples, and each has its own features. Of all possible ridges,
    /// each takes the one that is best for itself.
    double members = 1;
};

struct Prediction {
    /// The mean test error. It is infinite at the peak, and NaN if more than `Modes::most_learned` modes are learned.
    double risk = NAN;
    /// The scale at which the modes were summed.
    double scale = NAN;
    /// The share of the samples that go into fitting noise. The risk grows like 1/(1 − overfit).
    double overfit = NAN;
};

Prediction predict(const Modes& modes, const Regression& regression);

}  // namespace descent
