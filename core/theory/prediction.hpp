// The mean test error of ridge regression, predicted from a spectrum with no fit (Simon, Karkada, Ghosh and Belkin
// 2023). With infinitely many features it is the learning curve of Canatar, Bordelon and Pehlevan (2021).
#pragma once

#include <vector>

#include "core/theory/mode_sums.hpp"

namespace descent {

struct Regression {
    double samples;
    double features;  ///< Random ones; infinite for the kernel itself.
    double noise_variance;
    /// The risk is that of the best of them; with none, that of the best ridge of all.
    std::vector<double> ridges;
};

struct Prediction {
    /// Infinite at the peak. NaN where more modes are learned than the sums hold for.
    double risk = NAN;
    /// At which the modes were summed.
    double scale = NAN;
    /// The share of the samples that go into fitting noise. The risk grows like 1/(1 − overfit).
    double overfit = NAN;
};

Prediction predict(const Modes& modes, const Regression& regression);

}  // namespace descent
