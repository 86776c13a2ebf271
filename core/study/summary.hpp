// One point of a plot: a quantity, summarised over the runs of a cell.
#pragma once

#include "core/study/plan.hpp"
#include "core/study/statistics.hpp"

namespace descent {

struct Summary : Interval {
    int arrived = 0;   ///< Runs that have ended, in any way.
    int failures = 0;  ///< Those that diverged or failed.
};

/// A quantity that every run has of its own; NaN for one that does not apply, or that only several runs have.
double run_value(const Row& row, const std::string& quantity);

/// A run that diverged or failed is not dropped. It counts as not recovered, and ranks as the worst in a median, so
/// that a point at which most runs failed has no value. A mean is over the other runs.
Summary summarise(const Results& results, const Cell& cell, const std::string& quantity, const std::string& summary,
                  double recovered_above = 0.99);

/// The curve's own choice, or else the view's.
const std::string& summary_of(const Study& study, std::size_t curve);

}  // namespace descent
