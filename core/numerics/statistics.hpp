// Summaries of runs.
#pragma once

#include <cmath>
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

struct PowerLaw {
    Interval slope;  ///< With its 95% interval, from the scatter around the line.
    double log_intercept;
};
/// Least squares on the logarithms of the positive pairs; empty with fewer than three.
std::optional<PowerLaw> fit_power_law(const std::vector<double>& x, const std::vector<double>& y);

}  // namespace descent
