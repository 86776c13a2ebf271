// The two parts of the runs' mean test error.
#include <algorithm>
#include <functional>

#include "core/numerics/statistics.hpp"
#include "core/quantities/row.hpp"

namespace descent {
namespace {

/// Sums over some runs, from which both parts follow.
struct Sums {
    double runs = 0;
    double test_error = 0;
    double squares = 0;  ///< Of each run's mean square error on the shared points.
    double pairs = 0;    ///< Of the mean product of two different runs' errors there.

    /// The square of the runs' average error would also hold the variance ÷ runs; products of two runs do not.
    [[nodiscard]] double bias() const { return pairs / (runs * (runs - 1)); }
    [[nodiscard]] double variance() const { return squares / runs - bias(); }
    [[nodiscard]] double mean() const { return test_error / runs; }
};

/// Those of all runs, and then with each left out in turn.
std::pair<Sums, std::vector<Sums>> sums_of(const std::vector<const Row*>& rows) {
    const std::size_t points = rows.front()->probe_errors.size();
    std::vector<double> totals(points);
    for (const Row* row : rows) std::ranges::transform(totals, row->probe_errors, totals.begin(), std::plus{});
    Sums all;
    std::vector<Sums> each;
    for (const Row* row : rows) {
        Sums& own = each.emplace_back(Sums{1, row->metrics[metric::test_mse()]});
        for (std::size_t k = 0; k < points; ++k) {
            const double error = row->probe_errors[k];
            own.squares += error * error / static_cast<double>(points);
            own.pairs += error * (totals[k] - error) / static_cast<double>(points);
        }
        all = {all.runs + 1, all.test_error + own.test_error, all.squares + own.squares, all.pairs + own.pairs};
    }
    for (Sums& own : each)
        own = {all.runs - 1, all.test_error - own.test_error, all.squares - own.squares, all.pairs - 2 * own.pairs};
    return {all, each};
}

/// The shared points are few. So they give only the smaller part, whose error is small too, and the larger is the rest
/// of the mean test error. The band is the jackknife's standard error over the runs.
Interval bias_or_variance(const std::vector<const Row*>& rows, bool variance) {
    if (rows.size() < 2 || rows.front()->probe_errors.empty()) return {};
    const std::size_t points = rows.front()->probe_errors.size();
    if (std::ranges::any_of(rows, [&](const Row* row) { return row->probe_errors.size() != points; })) return {};
    const auto lost = [](const Row* row) {
        return row->metrics[metric::test_mse()] > 0 &&
               std::ranges::none_of(row->probe_errors, [](float error) { return std::isnormal(error); });
    };
    if (std::ranges::all_of(rows, lost)) return {};

    const auto [all, but_one] = sums_of(rows);
    // An error that the shared points miss in most runs lies at a narrow feature of the truth, and is bias.
    std::vector<double> missed;
    for (const Sums& rest : but_one) missed.push_back(all.test_error - rest.test_error - (all.squares - rest.squares));
    const bool mostly_bias = all.bias() + std::max(0.0, median_and_quartiles(missed).centre) > all.variance();
    const auto part = [&](const Sums& sums) {
        const double smaller = mostly_bias ? sums.variance() : sums.bias();
        return variance == mostly_bias ? smaller : sums.mean() - smaller;
    };
    const double centre = std::clamp(part(all), 0.0, all.mean());
    if (rows.size() == 2) return {centre, centre, centre};

    std::vector<double> values(but_one.size());
    std::ranges::transform(but_one, values.begin(), part);
    const Interval spread = mean_and_deviation(values);
    const double error = (spread.high - spread.centre) * (all.runs - 1) / std::sqrt(all.runs);
    return {centre, std::max(0.0, centre - error), centre + error};
}

Quantity part_of_test_error(const char* key, const char* name, const char* help, Interval (*pool)(const PointRuns&)) {
    return {
        .key = key,
        .name = name,
        .help = help,
        .kind = Quantity::Kind::risk,
        .work = work::probes,
        .needs = "a formula and at least two runs, whose errors show on the points that they share",
        .pool = pool,
        .pooled_as = "across runs",
        .pooled_words = [](double /*recovered_above*/) -> std::string { return "an estimate from all runs together"; },
        .band_words = "its standard error",
        .part_of = &metric::test_mse()};
}

}  // namespace

const Quantity& bias_squared_quantity() {
    static const Quantity it = part_of_test_error(
        "bias_squared", "Bias²", "The squared error of the prediction that endless runs would average to.",
        [](const PointRuns& runs) { return bias_or_variance(runs.rows, false); });
    return it;
}

const Quantity& variance_quantity() {
    static const Quantity it =
        part_of_test_error("variance", "Variance", "How far the runs' predictions scatter around that one.",
                           [](const PointRuns& runs) { return bias_or_variance(runs.rows, true); });
    return it;
}

}  // namespace descent
