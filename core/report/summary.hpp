// One point of a plot: a quantity, summarised over the runs of a cell.
#pragma once

#include <algorithm>
#include <span>

#include "core/math/statistics.hpp"
#include "core/run/results.hpp"

namespace descent {

struct Summary : Interval {
    int arrived = 0;   ///< Runs that have ended, in any way.
    int failures = 0;  ///< Those that diverged or failed.
};

/// The band of a median is the runs' quartiles, and that of a mean is one standard deviation. Both show the spread of
/// the runs, not the error of the centre. The best run has no band.
///
/// A run that diverged or failed is not dropped. It counts as not recovered, and ranks as the worst in a median, so
/// that a point at which most runs failed has no value. A mean is over the other runs. A `subset` names the runs to
/// use, in place of all.
Summary summarise(const Results& results, const Cell& cell, const Quantity& quantity, const std::string& summary,
                  double recovered_above = 0.99, const std::vector<int>& subset = {});

/// The run whose test error ranks nearest to the median, over all points of all curves. Showing this one run everywhere
/// keeps the samples the same while the model changes. A failed run ranks as the worst. Returns none until all runs
/// have ended.
std::optional<int> typical_run(const Results& results);

/// The key of the curve's summary, such as "median": its own choice, or else the view's.
const std::string& summary_of(const Study& study, std::size_t curve);

/// Whether the view shows parts that add up to the quantity's mean.
bool shown_with_its_parts(const Study& study, const Quantity& quantity);
/// The same for one quantity. If that is shown with its parts, the summary is the mean, whatever the curve chose.
const std::string& summary_of(const Study& study, std::size_t curve, const Quantity& quantity);

/// The summary that is shown whatever the view and the curves choose, if the plotted quantities leave no choice.
std::optional<std::string> fixed_summary(const Study& study);

}  // namespace descent
