// Every interval and band covers a known truth about as often as it claims.
#include <fmt/format.h>

#include <boost/math/distributions/binomial.hpp>
#include <regex>

#include "core/plot/panels/recovery_edge.hpp"
#include "core/quantities/quantities.hpp"
#include "tests/core/drawn_study.hpp"

namespace descent {
namespace {

/// The two numbers that the pattern's groups match.
std::pair<double, double> numbers_in(const std::string& sentence, const std::string& pattern) {
    std::smatch found;
    if (!std::regex_search(sentence, found, std::regex(pattern)))
        throw std::runtime_error("no interval in " + sentence);
    return {read_number(found[1]).value(), read_number(found[2]).value()};
}

/// Rows that no model has fitted, with this value of one metric.
Results made_results(const Study& study, const Quantity& metric,
                     const std::function<double(const Cell&, int run)>& value) {
    Results results(std::make_shared<const Plan>(make_plan(study, INFINITY)));
    for (const Cell& cell : results.plan->cells) {
        for (int run = 0; run < study.runs; ++run) {
            Row& row = results.rows[results.plan->slot(cell.unit, run)].emplace();
            row.metrics.set(metric::test_mse, 1);
            row.metrics.set(metric, value(cell, run));
        }
    }
    return results;
}

// Least squares on three Gaussian inputs has the mean error 3σ²/(n − 4), and nearly a fixed share of that as its
// median.
TEST(Intervals, TheSlopesHoldsTheTrueSlopeNineteenTimesInTwenty) {
    for (const char* summary : {"mean", "median"}) {
        Study study =
            study_with(R"("settings": {"model": "linear", "inputs": "gaussian", "d": 3, "truth": "x1", "noise": 1,
            "test_points": 100}, "sweep": {"over": "n", "from": 100, "to": 1000, "points": 6}, "view": {"slope": [100, 1000]})");
        study.view.summary = summary;
        int held = 0;
        for (study.seed = 1; study.seed <= 100; ++study.seed) {
            const auto [slope, reach] = numbers_in(DrawnStudy(study).figure.fitted.at(0), R"(2: (\S+) ± (\S+)\.$)");
            held += std::abs(slope + 1.015) <= reach ? 1 : 0;
        }
        EXPECT_GE(held, 89) << summary;
        EXPECT_LE(held, 99) << summary;
    }
}

TEST(Intervals, ASlopeHasNoneWhereRunsCannotGiveOne) {
    Study study =
        study_with(R"("settings": {"test_points": 9, "noise": 1}, "sweep": {"over": "n", "values": [5, 9, 20]},
        "runs": 1, "view": {"slope": [5, 20]})");
    EXPECT_TRUE(mentions(DrawnStudy(study).figure.fitted.at(0), "too few runs for an interval"));
    study.runs = 3;
    study.view.summary = "best";
    EXPECT_TRUE(mentions(DrawnStudy(study).figure.fitted.at(0), "(no interval)"));
}

const char* const recovery_map = R"("settings": {"model": "single-index", "inputs": "gaussian", "truth": "u"},
    "sweep": {"over": "n", "values": [3, 10, 30, 100, 300, 1000, 3000]}, "sweep2": {"over": "d", "values": [4, 8, 16, 32, 900]},
    "runs": 20, "view": {"plots": ["recovery"]})";

// A run recovers from 3·d^1.5 samples on, times its own luck. As with real runs, that luck is alike at all d.
TEST(Intervals, TheRecoveryExponentsHoldsTheTrueExponent) {
    const Study study = study_with(recovery_map);
    int held = 0;
    for (int seed = 0; seed < 100; ++seed) {
        const Matrix luck = gaussian_matrix(study.runs, 2, seed);
        const Results results = made_results(study, metric::correlation, [&](const Cell& cell, int run) {
            const double log_d = std::log(cell.at[1] / 11);
            return std::log(cell.at[0] / (3 * std::pow(cell.at[1], 1.5))) >
                   0.5 * luck(run, 0) + 0.4 * luck(run, 1) * log_d;
        });
        const auto [low, high] =
            numbers_in(study_figure(study, results, {}).fitted.at(0), R"(95% interval: (\S+) to ([\d.]+))");
        held += low <= 1.5 && 1.5 <= high ? 1 : 0;
    }
    EXPECT_GE(held, 89);
}

TEST(RecoveryEdge, FindsAKnownPowerWhicheverAxisIsD) {
    for (const bool d_across : {false, true}) {
        Study study = study_with(recovery_map);
        study.runs = 2000;
        if (d_across) std::swap(study.sweeps[0], study.sweeps[1]);
        const auto d_and_n = [&](double x, double y) { return d_across ? std::pair(x, y) : std::pair(y, x); };
        const Results results = made_results(study, metric::correlation, [&](const Cell& cell, int run) {
            const auto [d, n] = d_and_n(cell.at[0], cell.at[1]);
            return (run + 0.5) / study.runs < 0.5 + 0.2 * std::log(n / (3 * std::pow(d, 1.5)));
        });
        const Figure figure = study_figure(study, results, {});
        EXPECT_TRUE(mentions(figure.fitted.at(0), "exponent 1.50 (95% interval: "));
        EXPECT_TRUE(mentions(figure.fitted.at(0), "from 4 of 5 values of d)"));
        int exact = 0;
        for (const Point& point : figure.panels.at(0).marks.at(0).points) {
            const auto [d, n] = d_and_n(point.x, point.y);
            if (!(d <= 32)) continue;
            EXPECT_NEAR(n / (3 * std::pow(d, 1.5)), 1, 0.002);  // A share has steps of 1/2000.
            ++exact;
        }
        EXPECT_GT(exact, 6);
    }
    EXPECT_NEAR(half_recovery_point({1, 10, 100, 1000}, {0, 0.6, 0.2, 0.6}).value(), 100 * std::sqrt(10.0), 1e-9);
    EXPECT_FALSE(half_recovery_point({1, 10}, {0.7, 1}) || half_recovery_point({1, 10}, {0, 0.4}));
}

// The linear fit is unbiased for the linear part of the truth, so bias² is the power of the rest. A standard error
// covers 68% of the time.
TEST(Intervals, TheBandOfBiasSquaredIsAStandardError) {
    for (const auto& [truth, noise, runs] :
         {std::tuple("hermite(3,u)+x2", 2.0, 48), {"hermite(2,u)+x2", 0.0, 9}, {"sign(u)*sign(x2)", 5.0, 20}}) {
        Study study = study_with(fmt::format(R"("settings": {{"model": "linear", "inputs": "gaussian", "d": 5, "n": 60,
            "truth": "{}", "noise": {}, "test_points": 1000}}, "runs": {}, "view": {{"plots": ["bias_squared"]}})",
                                             truth, noise, runs));
        int within_one = 0;
        int within_three = 0;
        for (study.seed = 1; study.seed <= 60; ++study.seed) {
            const Results results = Runner(2).run(study);
            const Summary bias = summarise(results, results.plan->cells[0], quantity_named("bias_squared"), "mean");
            const double errors = std::abs(bias.centre - 1) / (bias.high - bias.centre);
            within_one += errors <= 1 ? 1 : 0;
            within_three += errors <= 3 ? 1 : 0;
        }
        EXPECT_NEAR(within_one / 60.0, 0.68, 0.18) << truth;
        EXPECT_GE(within_three, 56) << truth;
    }
}

TEST(Intervals, WilsonsHoldsTheTrueShare) {
    for (const int runs : {9, 20, 100}) {
        double mean_coverage = 0;
        for (int percent = 1; percent < 100; ++percent) {
            const double share = percent / 100.0;
            for (int successes = 0; successes <= runs; ++successes) {
                const Interval found = wilson_interval(successes, runs);
                if (found.low <= share && share <= found.high)
                    mean_coverage += boost::math::pdf(boost::math::binomial(runs, share), successes) / 99;
            }
        }
        EXPECT_NEAR(mean_coverage, 0.95, 0.01) << runs;
    }
}

TEST(Intervals, TheBandsOfRunsHoldTheirShareOfNewRuns) {
    const Study study = study_with(R"("runs": 41)");
    for (const auto& [summary, share] : {std::pair("median", 0.5), {"mean", 0.683}}) {
        double inside = 0;
        for (int seed = 0; seed < 50; ++seed) {
            const Vector values = gaussian_matrix(141, 1, seed);
            const Results results =
                made_results(study, metric::test_mse, [&](const Cell&, int run) { return values[run]; });
            const Summary band = summarise(results, results.plan->cells[0], metric::test_mse, summary);
            inside +=
                (values.tail(100).array() > band.low && values.tail(100).array() < band.high).cast<double>().mean() /
                50;
        }
        EXPECT_NEAR(inside, share, 0.04) << summary;
    }
}

}  // namespace
}  // namespace descent
