// Refuses a fit that the memory cannot hold.
#pragma once

#include "core/spec/fit_spec.hpp"

namespace descent {

/// "would need about 3 GB of memory, and 2 GB is available"; empty if the fit has room.
std::string memory_shortfall(const FitSpec& spec, double budget);

/// Throws InputError, with both amounts, if the fit needs more than the budget.
void require_memory(const FitSpec& spec, double budget);

}  // namespace descent
