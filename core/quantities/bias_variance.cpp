// Bias² and variance: the two parts of the runs' mean test error.
//
// Each block of runs is evaluated on the same few points. From those we take only the part that they estimate better.
// The other part is the mean test error minus that one.
#include <algorithm>
#include <map>
#include <ranges>

#include "core/math/statistics.hpp"
#include "core/quantities/row.hpp"
#include "core/tasks/problem.hpp"

namespace descent {
namespace {

struct Parts {
    double bias = 0;
    double variance = 0;
};

/// Bias² is the mean product of two different runs' errors. The square of the runs' average error would be too large by
/// the variance ÷ runs.
Parts parts_from(double sum, double squares, double runs) {
    const double bias = (sum * sum - squares) / (runs * (runs - 1));
    return {bias, squares / runs - bias};
}

/// The runs that share one set of points, with the sums of their errors at each point.
struct RunBlock {
    void add(const Row* row) {
        rows.push_back(row);
        sums.resize(row->shared_errors.size());
        squares.resize(sums.size());
        for (std::size_t k = 0; k < sums.size(); ++k) {
            const double error = row->shared_errors[k];
            sums[k] += error;
            squares[k] += error * error;
        }
    }

    /// The block's weight in the average: its number of runs, or 0 if it has only one.
    [[nodiscard]] double weight(const Row* left_out = nullptr) const {
        const double runs = static_cast<double>(rows.size()) - (left_out != nullptr ? 1 : 0);
        return runs > 1 ? runs : 0;
    }

    /// The mean of that part over the points, plus and minus its standard deviation. All zero if the block has no
    /// weight.
    [[nodiscard]] Interval over_points(double Parts::* part, const Row* left_out = nullptr) const {
        std::vector<double> values(sums.size());
        for (std::size_t k = 0; k < sums.size() && weight(left_out) > 0; ++k) {
            const double error = left_out != nullptr ? left_out->shared_errors[k] : 0;
            values[k] = parts_from(sums[k] - error, squares[k] - error * error, weight(left_out)).*part;
        }
        return mean_and_deviation(values);
    }

    std::vector<const Row*> rows;
    std::vector<double> sums;
    std::vector<double> squares;
};

/// Bias² or variance, as estimated on the shared points.
struct SharedEstimate {
    SharedEstimate(const std::map<int, RunBlock>& blocks, double Parts::* of) : part(of) {
        for (const RunBlock& block : std::views::values(blocks)) {
            const Interval found = block.over_points(part);
            weight += block.weight();
            total += block.weight() * found.centre;
            const auto points = static_cast<double>(block.sums.size());
            point_error = std::hypot(point_error, block.weight() * (found.high - found.centre) / std::sqrt(points));
        }
        point_error /= weight;
    }

    double Parts::* part;
    double weight = 0;
    double total = 0;
    double point_error = 0;  ///< The standard error that comes from the choice of points.
};

double test_error_of(const Row* row) {
    return row->metrics[metric::test_mse];
}

/// Bias² depends on the truth, so it can lie at rare inputs that the shared points miss, and then its standard error is
/// too low as well. To allow for that, this error is tripled, and any test error that the shared points do not show is
/// added to it.
bool variance_is_known_better(const SharedEstimate& bias, const SharedEstimate& variance, const PointRuns& runs) {
    std::vector<double> missed;
    for (const Row* row : runs.rows) {
        double squares = 0;
        for (const double error : row->shared_errors) squares += error * error;
        missed.push_back(test_error_of(row) - squares / static_cast<double>(row->shared_errors.size()));
    }
    const double unexplained = std::max(0.0, median_and_quartiles(missed).centre - 2 * variance.point_error);
    return variance.point_error < 3 * bias.point_error + unexplained;
}

bool has_shared_errors(const std::vector<const Row*>& rows) {
    const std::size_t points = rows.empty() ? 0 : rows.front()->shared_errors.size();
    const auto underflowed = [](const Row* row) {
        return test_error_of(row) > 0 &&
               std::ranges::none_of(row->shared_errors, [](float error) { return std::isnormal(error); });
    };
    return points > 0 &&
           std::ranges::all_of(rows, [&](const Row* row) { return row->shared_errors.size() == points; }) &&
           !std::ranges::all_of(rows, underflowed);
}

/// The band is the standard error from both sources: the runs, by the jackknife, and the shared points.
Interval part_across_runs(const PointRuns& runs, double Parts::* wanted) {
    if (!has_shared_errors(runs.rows)) return {};
    std::map<int, RunBlock> blocks;
    double test_errors = 0;
    for (std::size_t k = 0; k < runs.rows.size(); ++k) {
        blocks[runs.numbers[k] / runs_per_shared_set].add(runs.rows[k]);
        test_errors += test_error_of(runs.rows[k]);
    }
    const SharedEstimate bias(blocks, &Parts::bias);
    const SharedEstimate variance(blocks, &Parts::variance);
    if (bias.weight == 0) return {};
    const SharedEstimate& known = variance_is_known_better(bias, variance, runs) ? variance : bias;
    const auto value = [&](double estimate, double mean) { return known.part == wanted ? estimate : mean - estimate; };
    const auto count = static_cast<double>(runs.rows.size());
    const double centre = std::clamp(value(known.total / known.weight, test_errors / count), 0.0, test_errors / count);
    if (known.weight < 3) return {centre};

    std::vector<double> without_one;
    for (const RunBlock& block : std::views::values(blocks)) {
        const double other_blocks = known.total - block.weight() * block.over_points(known.part).centre;
        for (const Row* row : block.rows) {
            const double total = other_blocks + block.weight(row) * block.over_points(known.part, row).centre;
            without_one.push_back(value(total / (known.weight - block.weight() + block.weight(row)),
                                        (test_errors - test_error_of(row)) / (count - 1)));
        }
    }
    const Interval spread = mean_and_deviation(without_one);
    const double error = std::hypot((spread.high - spread.centre) * (count - 1) / std::sqrt(count), known.point_error);
    return {centre, std::max(0.0, centre - error), centre + error};
}

Quantity part_of_test_error(const char* key, const char* name, const char* help, Interval (*pool)(const PointRuns&)) {
    return {.key = key,
            .name = name,
            .help = help,
            .group = metric::of_parts,
            .suits = [](const Learner& /*learner*/, const Problem& problem) { return problem.shares_points(); },
            .kind = Quantity::Kind::risk,
            .work = work::shared_points,
            .needs =
                "at least two runs, with errors measured on the same test points. On data, set test_data or redraw so "
                "that all runs have the same test set",
            .source = Pooled{
                .from = pool,
                .csv_name = "across runs",
                .words = [](double /*recovered_above*/) -> std::string { return "an estimate from all runs together"; },
                .band_words = "standard error",
                .part_of = &metric::test_mse}};
}

}  // namespace

Quantity bias_squared_quantity() {
    return part_of_test_error("bias_squared", "Bias²",
                              "The squared error of the average prediction over infinitely many runs.",
                              [](const PointRuns& runs) { return part_across_runs(runs, &Parts::bias); });
}

Quantity variance_quantity() {
    return part_of_test_error("variance", "Variance", "How far the runs' predictions scatter around their average.",
                              [](const PointRuns& runs) { return part_across_runs(runs, &Parts::variance); });
}

}  // namespace descent
