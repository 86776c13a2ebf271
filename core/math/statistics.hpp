// Summaries of runs.
#pragma once

#include <cmath>
#include <functional>
#include <optional>
#include <vector>

namespace descent {

struct Interval {
    double centre = NAN;
    double low = NAN;
    double high = NAN;
};

/// Linear interpolation between order statistics, as NumPy's default. The values may include +∞.
double quantile(const std::vector<double>& sorted, double share);
Interval median_and_quartiles(std::vector<double> values);
/// Plus and minus the sample deviation.
Interval mean_and_deviation(const std::vector<double>& values);
/// The share, with its 95% Wilson interval.
Interval wilson_interval(int successes, int trials);

/// Half the width of a 95% interval for a statistic of that many independent runs, such as a slope. All points of a
/// curve share their runs, so their scatter around a line says little. Instead the statistic is computed again from
/// many subsets of the runs, for which it may return NaN. The result is NaN for a single run, or if most subsets give
/// NaN.
double interval_reach(int runs, const std::function<double(const std::vector<int>& subset)>& statistic);

struct PowerLaw {
    double slope;
    double log_intercept;
};
/// Least squares on the logarithms of the positive pairs; empty with fewer than three.
std::optional<PowerLaw> fit_power_law(const std::vector<double>& x, const std::vector<double>& y);

}  // namespace descent
