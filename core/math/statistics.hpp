// Statistics that summarise repeated runs: quantiles, confidence intervals and power-law fits.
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
/// Returns the mean, with the mean minus and plus the sample standard deviation.
Interval mean_and_deviation(const std::vector<double>& values);
/// Returns the share of successes, with its 95% Wilson interval.
Interval wilson_interval(int successes, int trials);

/// Returns half the width of a 95% confidence interval for a statistic of `runs` independent runs, such as a curve's
/// slope. All points of a curve come from the same runs, so their scatter around a line says little about the error.
/// Instead, `statistic` is computed again on many subsets of the runs, and may return NaN for some. The result is NaN
/// for a single run, or if most subsets give NaN.
double confidence_half_width(int runs, const std::function<double(const std::vector<int>& subset)>& statistic);

/// log y = slope·log x + log_intercept
struct PowerLaw {
    double slope;
    double log_intercept;
};
/// Fits a line to the logarithms of the pairs in which x and y are positive. Returns nothing with fewer than three
/// pairs.
std::optional<PowerLaw> fit_power_law(const std::vector<double>& x, const std::vector<double>& y);

}  // namespace descent
