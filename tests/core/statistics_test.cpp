// Summaries of runs against worked examples.
#include "core/math/statistics.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace descent {
namespace {

TEST(Statistics, MatchWorkedExamples) {
    const auto expect = [](const Interval& found, double centre, double low, double high) {
        EXPECT_NEAR(found.centre, centre, 1e-4);
        EXPECT_NEAR(found.low, low, 1e-4);
        EXPECT_NEAR(found.high, high, 1e-4);
    };
    expect(median_and_quartiles({8, 1, 4, 2}), 3, 1.75, 5);
    expect(mean_and_deviation({1, 3, 5}), 3, 1, 5);
    expect(mean_and_deviation({2}), 2, 2, 2);
    expect(wilson_interval(8, 10), 0.8, 0.4902, 0.9433);
    expect(wilson_interval(0, 10), 0, 0, 0.2775);
    EXPECT_EQ(quantile({1, 2, INFINITY}, 0.5), 2);
    EXPECT_TRUE(std::isnan(median_and_quartiles({}).centre));
    const double e = std::exp(1);
    EXPECT_NEAR(fit_power_law({1, e, e * e, 5, 6}, {1, e, e, 0, NAN}).value_or(PowerLaw{}).slope, 0.5, 1e-12);
    EXPECT_FALSE(fit_power_law({1, 2}, {1, 2}));
}

}  // namespace
}  // namespace descent
