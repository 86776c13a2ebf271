// Checks what the presets and the lesson on deep networks claim, on the seeds that lessons_test.cpp gives.
#include "core/views/inspector/run_view.hpp"
#include "tests/ui/claims.hpp"

namespace descent {
namespace {

using Values = std::map<double, double>;

double placeOfLeast(const Values& values) {
    return std::ranges::min_element(values, {}, [](const auto& entry) { return std::fmin(entry.second, INFINITY); })
        ->first;
}

double firstBelow(const Values& values, double level) {
    const auto found = std::ranges::find_if(values, [&](const auto& entry) { return entry.second < level; });
    return found == values.end() ? INFINITY : found->first;
}

/// For each frequency that the inspector follows: the first step at which a fifth of it is left.
std::vector<double> stepsToLearn(const Study& study) {
    const RunView view =
        view_run({study.spec(0, {{"steps", 3000.0}}), study.seed}, inspector_view_named("frequencies"));
    std::vector<double> steps;
    for (const Mark& line : view.figure.panels.at(0).marks) {
        Values left;
        for (const Point& point : line.points) left[point.x] = point.y;
        steps.push_back(firstBelow(left, 0.2));
    }
    return steps;
}

}  // namespace

TEST_P(Claims, Spirals) {
    openPreset("spirals");
    EXPECT_GT(along("test_error").at(1500), 0.15);
    for (const int curve : {1, 2}) EXPECT_LT(along("test_error", curve).at(1500), 0.05);
}

TEST_P(Claims, EdgeOfStability) {
    openPreset("edge-of-stability");
    const Values plain = along("sharpness");
    EXPECT_LT(plain.at(0), 17);
    for (const double step : {2000, 3000, 4000}) {
        EXPECT_NEAR(plain.at(step), 20, 1);
        EXPECT_NEAR(along("sharpness", 1).at(step), 28, 3);
    }
    EXPECT_LT(along("train_mse").at(4000), along("train_mse").at(500) / 5);
}

TEST_P(Claims, Grokking) {
    openPreset("grokking");
    const double learnedByHeart = firstBelow(along("train_error"), 0.15);
    EXPECT_GT(along("test_error").at(learnedByHeart), 0.9);
    EXPECT_GT(firstBelow(along("test_error"), 0.5), 3 * learnedByHeart);
    EXPECT_LT(along("test_error").at(1000), 0.01);
    EXPECT_EQ(along("train_error", 1).at(1000), 0);
    EXPECT_GT(along("test_error", 1).at(1000), 0.85);
}

TEST_P(Claims, StepTransfer) {
    openPreset("step-transfer");
    EXPECT_LE(placeOfLeast(along("train_mse", 2)), placeOfLeast(along("train_mse", 0)) / 2);
    EXPECT_FALSE(along("train_mse", 2).at(0.25) < 1);
    for (const int curve : {3, 4, 5}) {
        const Values errors = along("train_mse", curve);
        EXPECT_LT(errors.at(1), 1.5 * errors.at(placeOfLeast(errors)));
    }
}

TEST_P(Claims, FrequencyOrder) {
    openPreset("frequency-order");
    for (const int curve : {1, 2})
        EXPECT_LT(2 * firstBelow(along("test_mse", curve), 0.05), firstBelow(along("test_mse", curve + 1), 0.05));
    EXPECT_LT(along("test_mse").at(3000), 0.05);
}

TEST_P(Claims, KernelDrift) {
    openPreset("kernel-drift");
    EXPECT_LT(along("kernel_change").at(256), along("kernel_change").at(16) / 3);
    for (const auto& [width, change] : along("kernel_change", 1)) EXPECT_GT(change, 3) << width;
    EXPECT_GT(along("kernel_alignment", 1).at(256), 1.5 * along("kernel_alignment").at(256));
}

TEST_P(Claims, SmallStart) {
    openPreset("small-start");
    EXPECT_LT(at(1e-4), 1e-3);
    EXPECT_NEAR(at(1) / at(1, "test_mse", 1), 1, 0.05);
    for (const auto& [scale, error] : along("train_mse")) EXPECT_LT(error, 1e-3) << scale;
}

// With this decay, the best errors fall like compute^(−1/3).
TEST_P(Claims, ScalingLaw) {
    openPreset("scaling-law");
    EXPECT_LT(at(10), at(1, "test_mse", 2));
    EXPECT_LT(at(1000, "test_mse", 2), at(3000, "test_mse", 1) / 1.5);
    EXPECT_NEAR(std::log(at(10000, "test_mse", 3) / at(100, "test_mse", 1)) / std::log(1e3), -1.0 / 3, 0.06);
}

TEST_P(Claims, DeepTraining) {
    turnTo("deep-training", 1);
    EXPECT_NEAR(at(1, "test_error"), 0.27, 0.1);
    EXPECT_LT(at(3, "test_error"), 0.04);
    turnTo("deep-training", 2);
    const std::vector<double> steps = stepsToLearn(study);
    ASSERT_EQ(steps.size(), 3U);
    EXPECT_LT(steps[0], 50);
    EXPECT_NEAR(std::log2(steps[1] / 100), 0, 1.3);
    EXPECT_GT(steps[2], 2 * steps[1]);
    turnTo("deep-training", 3);
    EXPECT_LT(at(0.6, "test_mse", 1), at(0.6) / 2);
    EXPECT_NEAR(std::log2(at(0.01, "test_mse", 1) / at(0.01)), 0, 1);
    turnTo("deep-training", 4);
    for (const double step : {0.08, 0.1, 0.12})
        EXPECT_NEAR(at(4000, "sharpness", 0, {{"step_size", step}}) * step, 2, 0.15);
    turnTo("deep-training", 5);
    for (const int curve : {0, 1, 2}) EXPECT_NEAR(std::log2(placeOfLeast(along("train_mse", curve))), 0, 1);
    EXPECT_FALSE(at(1, "train_mse", 2, {{"scaling", std::string("standard")}}) < 1);
    turnTo("deep-training", 6);
    EXPECT_LT(at(100, "train_error"), 0.15);
    EXPECT_GT(at(100, "test_error"), 0.9);
    EXPECT_LT(at(1000, "test_error"), 0.01);
    EXPECT_GT(at(1000, "test_error", 0, {{"weight_decay", 0.0}}), 0.85);
}

}  // namespace descent
