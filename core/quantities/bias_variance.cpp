// The two parts of the runs' mean squared error on the points that they share.
#include <algorithm>

#include "core/numerics/statistics.hpp"
#include "core/quantities/row.hpp"

namespace descent {
namespace {

Interval bias_or_variance(const std::vector<const Row*>& rows, bool variance) {
    if (rows.size() < 2 || rows.front()->probe_errors.empty()) return {};
    const std::size_t points = rows.front()->probe_errors.size();
    if (std::ranges::any_of(rows, [&](const Row* row) { return row->probe_errors.size() != points; })) return {};
    const auto count = static_cast<double>(rows.size());
    double total = 0;
    for (std::size_t k = 0; k < points; ++k) {
        double mean = 0;
        for (const Row* row : rows) mean += row->probe_errors[k] / count;
        if (!variance) total += mean * mean;
        for (std::size_t r = 0; variance && r < rows.size(); ++r)
            total += std::pow(rows[r]->probe_errors[k] - mean, 2) / count;
    }
    const double value = total / static_cast<double>(points);
    return {value, value, value};
}

}  // namespace

const Quantity& bias_squared_quantity() {
    static const Quantity it = {.key = "bias_squared",
                                .name = "Bias²",
                                .help = "The squared error of the runs' average prediction.",
                                .kind = Quantity::Kind::risk,
                                .work = work::probes,
                                .pool = [](const PointRuns& runs) { return bias_or_variance(runs.rows, false); },
                                .pooled_as = "across runs"};
    return it;
}

const Quantity& variance_quantity() {
    static const Quantity it = {.key = "variance",
                                .name = "Variance",
                                .help = "How far the runs' predictions scatter around their average.",
                                .kind = Quantity::Kind::risk,
                                .work = work::probes,
                                .pool = [](const PointRuns& runs) { return bias_or_variance(runs.rows, true); },
                                .pooled_as = "across runs"};
    return it;
}

}  // namespace descent
