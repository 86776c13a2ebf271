// Where the predicted share misclassified applies, and where it can be trusted.
#pragma once

#include <string>
#include <string_view>

#include "core/spec/fit_spec.hpp"
#include "core/theory/mode_sums.hpp"

namespace descent {

/// Why the equations do not describe this fit, as a clause; empty if they do. It is quick.
std::string why_no_class_prediction(const FitSpec& spec);

/// Why the prediction may be more than 0.03 from the mean of the fits; empty if it can be trusted. The text completes
/// "is left out where". It samples the truth, which takes a moment.
std::string_view why_class_prediction_misleads(const FitSpec& spec);

/// Whether a ridge leaves a kernel little but its constant mode. A chance excess of one class then decides the fit.
inline bool learns_too_few_modes(const ModeSums& sums, double features) {
    return sums.learned_square < 3 && sums.learned < features / 2;
}

}  // namespace descent
