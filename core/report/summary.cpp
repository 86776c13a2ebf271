#include "core/report/summary.hpp"

#include "core/quantities/quantities.hpp"

namespace descent {
namespace {

Interval interval_of(const PointRuns& runs, const Quantity& quantity, const std::string& summary) {
    std::vector<double> values;
    for (const Row* row : runs.rows) {
        if (const double value = run_value(row->metrics, quantity); !std::isnan(value)) values.push_back(value);
    }
    if (values.empty()) return {};
    if (summary == "mean") return mean_and_deviation(values);
    if (summary == "best") {
        const auto test_error = [&](const Row* row) { return row->metrics[metric::main_error(runs.spec.problem())]; };
        const double best = run_value(std::ranges::min(runs.rows, {}, test_error)->metrics, quantity);
        return {best, best, best};
    }
    if (quantity.better != Quantity::Better::neither)
        values.insert(values.end(), runs.failures, quantity.better == Quantity::Better::higher ? -INFINITY : INFINITY);
    Interval out = median_and_quartiles(std::move(values));
    return std::isfinite(out.centre) ? out : Interval{};
}

}  // namespace

Summary summarise(const Results& results, const Cell& cell, const Quantity& quantity, const std::string& summary,
                  double recovered_above, const std::vector<int>& subset) {
    PointRuns runs{results.spec(cell), {}, 0, recovered_above};
    int arrived = 0;
    for (int k = 0; k < (subset.empty() ? results.plan->runs : std::ssize(subset)); ++k) {
        const int run = subset.empty() ? k : subset[k];
        const auto& row = results.row(cell, run);
        if (!row) continue;
        ++arrived;
        if (row->status == Status::ok) {
            runs.rows.push_back(&*row);
            runs.numbers.push_back(run);
        }
        if (row->status == Status::diverged || row->status == Status::failed) ++runs.failures;
    }
    const Quantity& shown = shown_as(quantity, summary);
    const auto* pooled = shown.as<Pooled>();
    return {pooled ? pooled->from(runs) : interval_of(runs, shown, summary), arrived, runs.failures};
}

std::optional<int> typical_run(const Results& results) {
    const int runs = results.plan->runs;
    const std::ptrdiff_t middle = (runs - 1) / 2;
    std::vector<double> distances(runs);
    std::vector<double> errors(runs);
    for (const Cell& cell : results.plan->cells) {
        const Quantity& error = metric::main_error(results.spec(cell).problem());
        for (int run = 0; run < runs; ++run) {
            const auto& row = results.row(cell, run);
            if (!row) return std::nullopt;
            errors[run] =
                row->status == Status::ok && !std::isnan(row->metrics[error]) ? row->metrics[error] : INFINITY;
        }
        std::vector<double> sorted = errors;
        std::ranges::sort(sorted);
        for (int run = 0; run < runs; ++run) {
            // Of the ranks that equal errors share, the one nearest to the middle counts.
            const auto [first, end] = std::ranges::equal_range(sorted, errors[run]);
            const std::ptrdiff_t rank = std::clamp(middle, first - sorted.begin(), end - sorted.begin() - 1);
            distances[run] += static_cast<double>((rank - middle) * (rank - middle));
        }
    }
    return static_cast<int>(std::ranges::min_element(distances) - distances.begin());
}

const std::string& summary_of(const Study& study, std::size_t curve) {
    return study.curves[curve].summary.empty() ? study.view.summary : study.curves[curve].summary;
}

bool shown_with_its_parts(const Study& study, const Quantity& quantity) {
    return std::ranges::count(study.view.shown(), &quantity, &Quantity::part_of) > 0;
}

const std::string& summary_of(const Study& study, std::size_t curve, const Quantity& quantity) {
    static const std::string mean = "mean";
    return shown_with_its_parts(study, quantity) ? mean : summary_of(study, curve);
}

std::optional<std::string> fixed_summary(const Study& study) {
    const auto all_are = [plotted = study.plotted()](const auto& test) { return std::ranges::all_of(plotted, test); };
    if (all_are(
            [&](const Quantity* shown) { return shown->part_of() != nullptr || shown_with_its_parts(study, *shown); }))
        return "mean";
    if (all_are([](const Quantity* shown) { return shown->recovery_of() != nullptr; })) return "recovery";
    return std::nullopt;
}

}  // namespace descent
