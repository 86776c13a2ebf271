// Refuses a fit that the memory cannot hold.
#pragma once

#include "core/spec/fit_spec.hpp"

namespace descent {

/// Throws InputError, with both amounts, if the fit needs more than the budget.
void require_memory(const FitSpec& spec, double budget);

}  // namespace descent
