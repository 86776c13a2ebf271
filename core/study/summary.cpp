#include "core/study/summary.hpp"

#include <algorithm>

namespace descent {
namespace {

/// The runs' mean squared error on the shared points is the sum of these two.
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

Interval interval_of(const std::vector<const Row*>& rows, int failures, const std::string& quantity,
                     const std::string& summary) {
    std::vector<double> values;
    for (const Row* row : rows) {
        if (const double value = run_value(*row, quantity); !std::isnan(value)) values.push_back(value);
    }
    if (values.empty()) return {};
    if (summary == "mean") return mean_and_deviation(values);
    if (summary == "best") {
        const double best = run_value(
            *std::ranges::min(rows, {}, [](const Row* row) { return row->metrics[Metric::test_mse]; }), quantity);
        return {best, best, best};
    }
    // The rank and the least eigenvalue belong to the features, and know no better or worse.
    if (quantity != "rank" && quantity != "min_eig") {
        values.insert(values.end(), failures, quantity == "correlation" ? -INFINITY : INFINITY);
    }
    Interval out = median_and_quartiles(std::move(values));
    return std::isfinite(out.centre) ? out : Interval{};
}

}  // namespace

double run_value(const Row& row, const std::string& quantity) {
    if (quantity == "misalignment") return 1 - row.metrics[Metric::correlation];
    const auto* const found = std::ranges::find(metric_names, quantity);
    return found == metric_names.end() ? NAN : row.metrics.values[found - metric_names.begin()];
}

Summary summarise(const Results& results, const Cell& cell, const std::string& quantity, const std::string& summary,
                  double recovered_above) {
    Summary out;
    std::vector<const Row*> rows;
    for (int run = 0; run < results.plan->runs; ++run) {
        const auto& row = results.row(cell, run);
        if (!row) continue;
        ++out.arrived;
        if (row->status == Status::ok) rows.push_back(&*row);
        if (row->status == Status::diverged || row->status == Status::failed) ++out.failures;
    }
    Interval& interval = out;
    if (quantity == "recovery" || (quantity == "correlation" && summary == "recovery")) {
        if (results.options(cell).model != "single-index") return out;
        const auto recovered = std::ranges::count_if(
            rows, [&](const Row* row) { return row->metrics[Metric::correlation] > recovered_above; });
        interval = wilson_interval(static_cast<int>(recovered), static_cast<int>(rows.size()) + out.failures);
    } else if (quantity == "bias_squared" || quantity == "variance") {
        interval = bias_or_variance(rows, quantity == "variance");
    } else {
        interval = interval_of(rows, out.failures, quantity, summary);
    }
    return out;
}

const std::string& summary_of(const Study& study, std::size_t curve) {
    return study.curves[curve].summary.empty() ? study.view.summary : study.curves[curve].summary;
}

}  // namespace descent
