// The list of quantities, and what follows from it.
#pragma once

#include <functional>

#include "core/learning/probes/metrics.hpp"

namespace descent {

using QuantityList = std::vector<std::reference_wrapper<const Quantity>>;

/// What a plot can show, in the window's order.
const QuantityList& quantities();
/// Throws InputError.
const Quantity& quantity_named(std::string_view key);

/// All that a run can record, in the order of the window's list.
const QuantityList& metrics();
/// All extra work that a quantity can ask for, in the order of its bits in saved results.
const std::vector<Work>& works();

/// One run's value; NaN for a quantity that does not apply, or that only several runs have.
double run_value(const Metrics& metrics, const Quantity& quantity);

/// The quantity that a plot shows under that summary: the same one, or under `recovery` its share of recovered runs.
const Quantity& shown_as(const Quantity& quantity, const std::string& summary);

/// 1 − |m|, for which Bietti et al. give a rate.
const Quantity& misalignment();
/// The share of runs in which that correlation passes the view's limit.
Quantity recovery_in(const Quantity& correlation, const std::string& key, const std::string& name);

}  // namespace descent
