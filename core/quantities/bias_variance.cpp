// The two parts of the runs' mean squared error on the points that they share.
#include <algorithm>
#include <numeric>

#include "core/numerics/statistics.hpp"
#include "core/quantities/row.hpp"

namespace descent {
namespace {

/// The share of the runs' squared error that their expected prediction has too, with each run left out in turn and then
/// with all. Only products of two different runs' errors count: the square of their average would also hold the
/// variance ÷ runs.
std::vector<double> bias_shares(const std::vector<const Row*>& rows) {
    std::vector<double> sums(rows.front()->probe_errors.size());
    double squares = 0;
    for (const Row* row : rows) {
        for (std::size_t k = 0; k < sums.size(); ++k) {
            const double error = row->probe_errors[k];
            sums[k] += error;
            squares += error * error;
        }
    }
    const double pairs = std::inner_product(sums.begin(), sums.end(), sums.begin(), 0.0) - squares;
    const auto share = [](double products, double total, std::size_t runs) {
        return total > 0 && runs > 1 ? products / static_cast<double>(runs - 1) / total : 0;
    };
    std::vector<double> shares;
    for (const Row* row : rows) {
        double own = 0;
        double with_others = 0;
        for (std::size_t k = 0; k < sums.size(); ++k) {
            const double error = row->probe_errors[k];
            own += error * error;
            with_others += error * (sums[k] - error);
        }
        shares.push_back(std::clamp(share(pairs - 2 * with_others, squares - own, rows.size() - 1), -1.0, 1.0));
    }
    shares.push_back(share(pairs, squares, rows.size()));
    return shares;
}

/// The shared points are few, so they only divide the mean test error, and the two parts add up to it. The band is the
/// jackknife's standard error.
Interval bias_or_variance(const std::vector<const Row*>& rows, bool variance) {
    if (rows.size() < 2 || rows.front()->probe_errors.empty()) return {};
    const std::size_t points = rows.front()->probe_errors.size();
    if (std::ranges::any_of(rows, [&](const Row* row) { return row->probe_errors.size() != points; })) return {};

    const auto lost = [](const Row* row) {
        return row->metrics[metric::test_mse()] > 0 &&
               std::ranges::none_of(row->probe_errors, [](float error) { return std::isnormal(error); });
    };
    if (std::ranges::all_of(rows, lost)) return {};

    const auto count = static_cast<double>(rows.size());
    const auto part = [&](double share) { return variance ? 1 - share : share; };
    std::vector<double> values = bias_shares(rows);
    const double share = std::clamp(values.back(), 0.0, 1.0);
    values.pop_back();
    double total = 0;
    for (const Row* row : rows) total += row->metrics[metric::test_mse()];
    const double centre = part(share) * total / count;
    if (rows.size() == 2) return {centre, centre, centre};

    for (std::size_t k = 0; k < rows.size(); ++k)
        values[k] = part(values[k]) * (total - rows[k]->metrics[metric::test_mse()]) / (count - 1);
    const Interval spread = mean_and_deviation(values);
    const double error = (spread.high - spread.centre) * (count - 1) / std::sqrt(count);
    return {centre, std::max(0.0, centre - error), centre + error};
}

Quantity part_of_test_error(const char* key, const char* name, const char* help, Interval (*pool)(const PointRuns&)) {
    return {
        .key = key,
        .name = name,
        .help = help,
        .kind = Quantity::Kind::risk,
        .work = work::probes,
        .needs = "at least two runs, whose errors show on the points that they share",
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
