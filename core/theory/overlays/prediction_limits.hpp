// Where the predicted error can be trusted.
#pragma once

#include <string_view>

#include "core/spec/fit_spec.hpp"
#include "core/theory/prediction.hpp"

namespace descent {

/// Why that prediction may be more than 25% from the fits' mean, completing "is left out where"; empty if it holds. At
/// a peak it may be further off, and is drawn all the same.
std::string_view why_unreliable(const Prediction& prediction, const Modes& modes, const FitSpec& spec);

}  // namespace descent
