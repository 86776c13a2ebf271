// How much memory the work may use.
#pragma once

#include <string>

#include "core/models/options.hpp"

namespace descent {

/// The least of RAM, the cgroup's limit and what RLIMIT_AS leaves, in bytes.
double memory_budget();
/// How many solver threads RLIMIT_AS has room for; OpenBLAS reserves a large buffer for each.
int threads_that_fit(int wanted);

/// The data and the model's own needs.
double fit_memory(const FitOptions& options);
/// Throws InputError, with both amounts, if the fit needs more than the budget.
void require_memory(const FitOptions& options, double budget);

std::string bytes_text(double bytes);

}  // namespace descent
