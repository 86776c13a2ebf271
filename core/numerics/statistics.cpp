#include "core/numerics/statistics.hpp"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <numeric>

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
    double vv = 0;
    for (std::size_t k = 0; k < u.size(); ++k) {
        uu += (u[k] - u_mean) * (u[k] - u_mean);
        uv += (u[k] - u_mean) * (v[k] - v_mean);
        vv += (v[k] - v_mean) * (v[k] - v_mean);
    }
    if (!(uu > 1e-20)) return std::nullopt;
    const double slope = uv / uu;
    const auto freedom = static_cast<double>(u.size() - 2);
    const double reach = boost::math::quantile(boost::math::students_t(freedom), 0.975) *
                         std::sqrt(std::max(0.0, vv - slope * uv) / freedom / uu);
    return PowerLaw{{slope, slope - reach, slope + reach}, v_mean - slope * u_mean};
}

}  // namespace descent
