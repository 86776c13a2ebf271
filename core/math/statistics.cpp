#include "core/math/statistics.hpp"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <numeric>

#include "core/math/random.hpp"

namespace descent {

double quantile(const std::vector<double>& sorted, double share) {
    const double place = share * static_cast<double>(sorted.size() - 1);
    const auto below = static_cast<std::size_t>(place);
    const double part = place - static_cast<double>(below);
    if (part == 0 || sorted[below] == sorted[below + 1]) return sorted[below];
    return (1 - part) * sorted[below] + part * sorted[below + 1];
}

Interval median_and_quartiles(std::vector<double> values) {
    if (values.empty()) return {};
    std::ranges::sort(values);
    return {quantile(values, 0.5), quantile(values, 0.25), quantile(values, 0.75)};
}

Interval mean_and_deviation(const std::vector<double>& values) {
    if (values.empty()) return {};
    const auto count = static_cast<double>(values.size());
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
    double squares = 0;
    for (const double value : values) squares += (value - mean) * (value - mean);
    const double deviation = count > 1 ? std::sqrt(squares / (count - 1)) : 0;
    return {mean, mean - deviation, mean + deviation};
}

Interval wilson_interval(int successes, int trials) {
    if (trials == 0) return {};
    constexpr double z = 1.959963984540054;
    const double share = static_cast<double>(successes) / trials;
    const double pull = z * z / trials;
    const double middle = (share + pull / 2) / (1 + pull);
    const double reach = std::sqrt(pull * share * (1 - share) + pull * pull / 4) / (1 + pull);
    return {share, std::max(0.0, middle - reach), std::min(1.0, middle + reach)};
}

// The delete-d jackknife (Shao and Wu 1989), which unlike the plain one also works for medians: the variance over
// subsets of m runs, times m/(runs − m), estimates that of the statistic on all.
double confidence_half_width(int runs, const std::function<double(const std::vector<int>& subset)>& statistic) {
    constexpr int subsets = 100;
    constexpr int largest_subset = 51;
    if (runs < 2) return NAN;
    const int size = std::min((runs + 1) / 2, largest_subset);
    std::vector<int> order(runs);
    std::iota(order.begin(), order.end(), 0);
    std::vector<double> values;
    for (int subset = 0; subset < subsets; ++subset) {
        const Vector chances = RandomStream(0, subset, Purpose::sample_order).uniforms(size);
        for (int k = 0; k < size; ++k) std::swap(order[k], order[k + static_cast<int>(chances[k] * (runs - k))]);
        if (const double value = statistic({order.begin(), order.begin() + size}); std::isfinite(value))
            values.push_back(value);
    }
    if (2 * values.size() < subsets) return NAN;
    const Interval spread = mean_and_deviation(values);
    return boost::math::quantile(boost::math::students_t(runs - 1), 0.975) * (spread.high - spread.centre) *
           std::sqrt(1.0 * size / (runs - size));
}

std::optional<PowerLaw> fit_power_law(const std::vector<double>& x, const std::vector<double>& y) {
    std::vector<double> u;
    std::vector<double> v;
    for (std::size_t k = 0; k < x.size(); ++k) {
        if (!std::isfinite(std::log(x[k])) || !std::isfinite(std::log(y[k]))) continue;
        u.push_back(std::log(x[k]));
        v.push_back(std::log(y[k]));
    }
    if (u.size() < 3) return std::nullopt;
    const double u_mean = mean_and_deviation(u).centre;
    const double v_mean = mean_and_deviation(v).centre;
    double uu = 0;
    double uv = 0;
    for (std::size_t k = 0; k < u.size(); ++k) {
        uu += (u[k] - u_mean) * (u[k] - u_mean);
        uv += (u[k] - u_mean) * (v[k] - v_mean);
    }
    if (!(uu > 1e-20)) return std::nullopt;
    const double slope = uv / uu;
    return PowerLaw{slope, v_mean - slope * u_mean};
}

}  // namespace descent
