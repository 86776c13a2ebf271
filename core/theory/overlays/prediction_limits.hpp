// Where the predicted error can be trusted.
#pragma once

#include <string_view>

#include "core/spec/fit_spec.hpp"
#include "core/theory/prediction.hpp"

namespace descent {

/// Why the prediction may be more than 25% from the mean of the fits; empty if it can be trusted. The text completes
/// "is left out where". At the interpolation peak a prediction may be further off, but is still drawn.
std::string_view why_unreliable(const Prediction& prediction, const Modes& modes, const FitSpec& spec);

}  // namespace descent
