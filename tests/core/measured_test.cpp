// The papers' experiments against figures measured with direct NumPy code. Both sides are random samples, so the
// tests ask whether the reference lies where a median or a share of ours may.
#include <fmt/format.h>

#include "core/math/statistics.hpp"
#include "tests/core/support.hpp"

namespace descent {
namespace {

std::vector<Row> rows_of(const std::string& text, int runs, const Extras& extras = {}) {
    std::vector<Row> rows;
    for (int run = 0; run < runs; ++run) {
        rows.push_back(row_of(text, run, extras));
        EXPECT_EQ(rows.back().status, Status::ok) << text << ": " << rows.back().message;
    }
    return rows;
}

std::vector<double> sorted(const std::vector<Row>& rows, const Quantity& metric = metric::test_mse) {
    std::vector<double> values(rows.size());
    std::ranges::transform(rows, values.begin(), [&](const Row& row) { return row.metrics[metric]; });
    std::ranges::sort(values);
    return values;
}

double median_of(const std::string& text, int runs) {
    return quantile(sorted(rows_of(text, runs)), 0.5);
}

void report(const std::string& what, double found, double reference) {
    fmt::print("{:<40} {:<10.3g} reference {}\n", what, found, reference);
}

/// The reference is a median of `reference_runs`, given to two digits. It must lie within 3.5 standard errors, in rank.
void expect_median(const std::string& what, const std::vector<double>& values, double reference, int reference_runs) {
    const double reach =
        std::min(0.5, 1.75 * std::sqrt(1.0 / static_cast<double>(values.size()) + 1.0 / reference_runs));
    const double rounding = std::pow(10, std::floor(std::log10(reference)) - 1) / 2;
    report(what, quantile(values, 0.5), reference);
    EXPECT_GE(reference + rounding, quantile(values, 0.5 - reach)) << what;
    EXPECT_LE(reference - rounding, quantile(values, 0.5 + reach)) << what;
}

void expect_recovery(const std::string& what, const std::vector<Row>& rows, double reference, int reference_runs) {
    const auto runs = static_cast<double>(rows.size());
    const auto recovered = static_cast<double>(
        std::ranges::count_if(rows, [](const Row& row) { return row.metrics[metric::correlation] > 0.99; }));
    const double pooled = (recovered + reference * reference_runs) / (runs + reference_runs);
    report(what + ", recovered", recovered / runs, reference);
    EXPECT_NEAR(recovered / runs, reference, 3 * std::sqrt(pooled * (1 - pooled) * (1 / runs + 1.0 / reference_runs)))
        << what;
}

void expect_ntk_curve(const std::string& figure, const std::string& text, const std::vector<double>& medians) {
    const std::vector<int> widths = {1, 10, 30, 100, 200, 500, 1000, 10000, 50000};
    for (std::size_t k = 0; k < widths.size(); ++k) {
        const auto rows =
            rows_of(fmt::format("{}; test_points=1024; p={}", text, widths[k]), widths[k] > 1000 ? 101 : 301);
        expect_median(fmt::format("{}, p = {}", figure, widths[k]), sorted(rows), medians[k], 301);
    }
}

const std::string figure_one = "noise=0.1; noise_kind=norm; truth=";

TEST(MeasuredNtk, FigureOne) {
    expect_ntk_curve("1a", figure_one + learnable, {3.7, 0.19, 0.038, 0.024, 0.025, 0.010, 0.0052, 0.0017, 0.0015});
    expect_ntk_curve("1b", figure_one + unlearnable, {4.1, 7.8, 42, 107, 56, 12, 8.9, 8.1, 8.1});
}

TEST(MeasuredNtk, FigureThreeA) {
    expect_ntk_curve("3a, σ = 0", "truth=" + learnable,
                     {3.7, 0.19, 0.034, 0.0061, 0.0045, 0.0033, 0.0023, 0.0013, 0.0012});
    expect_ntk_curve("3a, σ = 0.2", "noise=0.2; truth=" + learnable,
                     {3.7, 0.25, 0.70, 3.3, 3.2, 1.1, 0.38, 0.040, 0.036});
    expect_ntk_curve("3a, σ = 0.4", "noise=0.4; truth=" + learnable, {3.6, 0.42, 2.8, 14, 13, 4.1, 1.5, 0.16, 0.14});
}

TEST(MeasuredNtk, FigureThreeB) {
    for (const auto& [n, bias, noise] : {std::tuple{20, 0.04, 0.009},
                                         {50, 1.2e-3, 0.008},
                                         {100, 1.3e-4, 0.010},
                                         {200, 2e-5, 0.16},
                                         {400, 5e-6, 1.8}}) {
        const auto rows =
            rows_of(fmt::format("p=20000; noise=0.1; truth={}; n={}", learnable, n), 21, {work::error_parts});
        expect_median(fmt::format("3b, bias_mse, n = {}", n), sorted(rows, metric::bias_mse), bias, 21);
        expect_median(fmt::format("3b, noise_mse, n = {}", n), sorted(rows, metric::noise_mse), noise, 21);
    }
}

TEST(MeasuredNtk, FullRankComesLongAfterParametersEqualSamples) {
    for (const auto& [p, share] : {std::pair{100, 0.08}, {200, 0.48}, {500, 0.9}}) {
        const auto ranks = sorted(rows_of(fmt::format("test_points=1; p={}", p), 400), metric::rank);
        const double found = static_cast<double>(std::ranges::count(ranks, 50)) / 400;
        report(fmt::format("full rank, p = {}", p), found, share);
        EXPECT_NEAR(found, share, 3 * std::sqrt(share * (1 - share) * (1.0 / 400 + 1.0 / 301)));
    }
}

TEST(MeasuredNtk, FigureSevenSlopes) {
    const std::vector<double> samples = {20, 50, 100, 200, 400};
    for (const auto& [text, slope] : {std::pair{"d=2; pseudo_truth=delta", -0.7},
                                      {"d=2; pseudo_truth=constant", -1.0},
                                      {"d=10; pseudo_truth=delta", -0.24},
                                      {"d=10; pseudo_truth=constant", -0.63}}) {
        std::vector<double> errors(samples.size());
        std::ranges::transform(samples, errors.begin(), [&, &given = text](double n) {
            return quantile(
                sorted(rows_of(fmt::format("{}; p=20000; test_points=1; n={}", given, n), 11), metric::model_error),
                0.5);
        });
        const double found = fit_power_law(samples, errors).value_or(PowerLaw{}).slope;
        report(text, found, slope);
        EXPECT_NEAR(found, slope, 0.2 * -slope) << text;
    }
}

TEST(MeasuredNtk, ABiasMakesOddDegreesLearnable) {
    const std::string text = figure_one + unlearnable + "; model=ntk-infinite; bias=true; test_points=512; n=";
    expect_median("bias, n = 50", sorted(rows_of(text + "50", 41)), 0.46, 21);
    expect_median("bias, n = 200", sorted(rows_of(text + "200", 41)), 0.006, 21);
}

TEST(MeasuredFourier, DipsPeaksAndReturnsToTheNullRisk) {
    const std::string text = figure_one + learnable + "; model=fourier; p=";
    expect_median("Fourier, p = 10", sorted(rows_of(text + "10", 41)), 5e-5, 21);
    EXPECT_GT(median_of(text + "50", 21), 1e3);
    expect_median("Fourier, p = 10000", sorted(rows_of(text + "10000", 21)), 3.98, 21);
}

TEST(MeasuredNetwork, LearnsOnlyTheLearnableTruth) {
    const std::string text = "model=network; p=4000; " + figure_one;
    const std::vector<double> errors = sorted(rows_of(text + learnable, 21));
    expect_median("network, learnable", errors, 7e-4, 7);
    EXPECT_LT(quantile(errors, 0.5), 0.002);
    expect_median("network, unlearnable", sorted(rows_of(text + unlearnable, 21)), 5, 21);
    int diverged = 0;
    for (int run = 0; run < 21; ++run)
        diverged +=
            row_of(fmt::format("{}{}; p=10; step_size=paper", text, learnable), run).status == Status::diverged ? 1 : 0;
    EXPECT_GT(diverged, 10);
}

const std::string zigzag_problem =
    "model=single-index; scale_labels=false; inputs=gaussian; drop_below=1; normalize=true; truth=" + zigzag + ";";

TEST(MeasuredSingleIndex, TheZigzagIsRecoveredWhereTheKernelFails) {
    const auto small = rows_of(zigzag_problem + "d=10; n=2000", 12);
    const auto large = rows_of(zigzag_problem + "d=20; n=1500", 12);
    expect_recovery("zigzag, d = 10", small, 1, 40);
    expect_recovery("zigzag, d = 20", large, 1, 40);
    expect_median("zigzag, d = 10", sorted(small), 0.0025, 40);
    expect_median("zigzag, d = 20", sorted(large), 0.011, 40);
    const double kernel = median_of(zigzag_problem + "d=20; n=1500; model=ntk-infinite; bias=true", 3);
    report("zigzag, d = 20, a tenth of the kernel's", kernel / 10, 0.011);
    EXPECT_LT(quantile(sorted(large), 0.5), kernel / 10);
    for (const auto& [s, share] : {std::pair{1, 0.7}, {2, 0.05}, {3, 0.05}}) {
        expect_recovery(fmt::format("zigzag, d = 50, s = {}", s),
                        rows_of(zigzag_problem + fmt::format("d=50; n=1000; drop_below={}", s), 15), share, 40);
    }
}

TEST(MeasuredSingleIndex, FigureTwoShares) {
    struct Column {
        const char* size;
        int runs;
        int reference_runs;
        std::array<double, 3> shares;
    };
    for (const Column& column : {Column{"d=10; n=50", 40, 60, {0.12, 0.03, 0}},
                                 {"d=10; n=2000", 24, 60, {0.75, 0.55, 0.17}},
                                 {"d=50; n=100", 12, 60, {0, 0, 0}},
                                 {"d=50; n=5000", 6, 30, {0.77, 0.37, 0.07}}}) {
        for (const int s : {1, 2, 3}) {
            const std::string text = fmt::format(
                "model=single-index; scale_labels=false; inputs=gaussian; noise=0.001; tau=10; step_size=1; "
                "test_points=500; truth={}; drop_below={}; {}",
                figure_two_link, s, column.size);
            expect_recovery(fmt::format("{}, s = {}", column.size, s), rows_of(text, column.runs), column.shares[s - 1],
                            column.reference_runs);
        }
    }
}

}  // namespace
}  // namespace descent
