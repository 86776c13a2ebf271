// The predicted error, against its published values and against simulation; and what follows a curve's own kernel.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/theory/analysis.hpp"
#include "tests/core/drawn_study.hpp"
#include "tests/core/support.hpp"

namespace descent {
namespace {

const std::string two_degrees = "d=20; truth=harmonic(1,u)+0.5*harmonic(2,u); noise=0.3; test_points=300; ";

double mean_error(const std::string& text, int runs) {
    double sum = 0;
    for (int run = 0; run < runs; ++run) sum += row_of(text, run).metrics[metric::test_mse];
    return sum / runs;
}

TEST(Prediction, GivesTheTableOfRisks) {
    const std::map<std::string, std::map<int, double>> table = {
        {"model=random-features; n=200",
         {{10, 0.995},
          {30, 0.647},
          {100, 0.544},
          {160, 1.076},
          {250, 0.956},
          {400, 0.3675},
          {1000, 0.2203},
          {4000, 0.1816}}},
        {"model=ntk; n=300",
         {{1, 0.920}, {2, 0.739}, {5, 0.580}, {10, 0.809}, {20, 0.804}, {30, 0.3367}, {60, 0.1811}, {1000, 0.1068}}}};
    for (const auto& [model, risks] : table) {
        for (const auto& [p, risk] : risks)
            EXPECT_NEAR(predicted(fmt::format("{}{}; p={}", two_degrees, model, p)) / risk, 1, 0.002) << model << p;
    }
    EXPECT_EQ(predicted(two_degrees + "model=random-features; n=200; p=200"), INFINITY);
}

TEST(Prediction, SimulatedMeansLandOnIt) {
    for (const char* given :
         {"model=random-features; p=40", "model=random-features; p=400; activation=tanh; bias=true", "model=ntk; p=25",
          "model=ntk; p=5; activation=sin; ridge=0.01", "model=random-fourier; p=50; bandwidth=2", "model=kernel",
          "model=kernel; kernel=laplace; ridge=best", "model=kernel; kernel=ntk; depth=5; ridge=[1e-3,1]",
          "model=ntk-infinite; activation=square", "model=random-features; p=100; ridge=best", "model=linear; p=20",
          "model=linear; inputs=gaussian; decay=1; d=200; p=200; truth=sum(xk)/2"}) {
        const std::string text = two_degrees + "n=100; " + given;
        EXPECT_NEAR(mean_error(text, 12) / predicted(text), 1, 0.2) << given;
    }
}

TEST(Prediction, FromASampleItIsNearSimulationToo) {
    for (const char* given :
         {"model=kernel; kernel=nngp", "model=random-features; p=40", "model=random-features; p=300"}) {
        const std::string text = fmt::format(
            "inputs=gaussian; d=20; decay=0.5; truth=x1+sin(2*x2); noise=0.3; n=100; test_points=500; {}", given);
        EXPECT_NEAR(mean_error(text, 16) / predicted(text), 1, 0.2) << given;
    }
}

TEST(Prediction, AWideTableOfNoiseIsNotTakenToBeLearnable) {
    std::string text;
    const Matrix values = gaussian_matrix(60, 301, 1);
    for (Index row = 0; row < 60; ++row) text += fmt::format("{}\n", fmt::join(to_list(values.row(row)), ","));
    const ScratchFile file(text);
    const std::string wide = file.settings() + "model=linear; p=300; n=45";
    EXPECT_NEAR(predicted(wide) / mean_error(wide, 60), 1, 0.25);
}

TEST(Prediction, IsLeftOutWhereItWouldBeFarOff) {
    for (const char* given :
         {"model=kernel; inputs=gaussian; d=20; truth=u^2; n=500", "model=kernel; kernel=laplace; d=3; n=100",
          "model=ntk; d=50; p=3; truth=u; n=300", "model=linear; d=10; n=10; ridge=best",
          "model=random-fourier; d=5; p=55; n=300; truth=x1*x2", "model=kernel; d=20; solver=gd",
          "model=kernel; kernel=ntk; activation=square; d=10; truth=x1*x2; n=100",
          "model=linear; inputs=boolean; d=5; n=10", "model=random-fourier; d=10; p=55; n=300; truth=u",
          "model=ntk; activation=square; d=20; p=3; n=30; truth=u^3",
          "model=kernel; kernel=laplace; inputs=gaussian; d=10; decay=2; truth=sin(2*u)+x2; n=300"})
        EXPECT_TRUE(std::isnan(predicted(given))) << given;
    const DrawnStudy drawn(study_with(R"("settings": {"model": "kernel", "kernel": "laplace", "d": 3}, "runs": 1,
        "view": {"overlays": ["prediction"]})"));
    EXPECT_TRUE(mentions(drawn.caption, "left out where the inputs have too few dimensions"));
}

TEST(Prediction, TheBestRidgeIsTheLeastOfAllRidges) {
    const std::string text = two_degrees + "model=random-features; n=200; p=190; ridge=";
    double least = INFINITY;
    for (int k = 0; k < 145; ++k) least = std::min(least, predicted(text + number_text(1e-6 * std::pow(1.1, k))));
    EXPECT_NEAR(predicted(text + "best") / least, 1, 1e-3);
    EXPECT_EQ(predicted(text + "[1, 0.001]"), predicted(text + "0.001"));
}

TEST(Prediction, FewerModesThanSamplesAreAllLearned) {
    const std::string square = "d=5; truth=harmonic(2,u); n=100; activation=square; model=random-features; ";
    EXPECT_NEAR(predicted(square + "p=500; noise=1"), 15.0 / 85, 1e-9);
    EXPECT_NEAR(predicted(square + "p=15; noise=1"), 15.0 / 85, 1e-6);
    for (const char* n : {"n=50", "n=70"})
        EXPECT_EQ(predicted(std::string("model=linear; d=50; p=50; truth=u; ") + n), 0);
}

TEST(Prediction, CountsOnlyWhatCanDiffer) {
    const std::string square = "activation=square; d=20; p=12; n=300; truth=harmonic(2,u); noise=0.3; test_points=300";
    EXPECT_NEAR(mean_error(square, 20) / predicted(square), 1, 0.2);
    const FitSpec spec = spec_of(square);
    EXPECT_EQ(spec.learner().capacity(spec.problem()), row_of(square).metrics[metric::rank]);
    EXPECT_NEAR(predicted(square + "; n=100; p=1e6") / predicted(square + "; n=100; model=ntk-infinite"), 1, 1e-4);
    EXPECT_TRUE(std::isnan(predicted("model=kernel; inputs=boolean; d=6; n=64")));
    const FitSpec wave = spec_of("model=ntk-infinite; truth=cos(70*theta); n=800");
    EXPECT_LT(overlay_named("learning_curve").as<Height>()->at({wave, 1, 1, {}, 800}), 0.02);
}

TEST(Prediction, ItsGridShowsAPeakThatTheSweepStepsOver) {
    const DrawnStudy drawn(study_with(R"x("settings": {"model": "random-features", "d": 20, "n": 77, "noise": 0.3,
        "truth": "u", "test_points": 9, "ridge": 1e-7}, "sweep": {"over": "p", "values": [3, 900]}, "runs": 1,
        "view": {"overlays": ["prediction"]})x"));
    const std::vector<Point>& points = drawn.mark("Predicted").points;
    EXPECT_EQ(std::ranges::max(points, {}, &Point::y).x, 77);
    EXPECT_TRUE(std::ranges::is_sorted(points, {}, &Point::x));
    EXPECT_LE(points.size(), 402U);
}

TEST(Prediction, FollowsLinksAndMakesAMapOfItsOwn) {
    const DrawnStudy drawn(study_with(R"x("settings": {"model": "linear", "inputs": "gaussian", "p": "d", "noise": 1,
        "truth": "sum(xk)/sqrt(d)", "test_points": 9}, "sweep": {"over": "d", "values": [5, 40]},
        "sweep2": {"over": "n", "values": [15, 30]}, "runs": 1, "view": {"overlays": ["prediction"]})x"));
    ASSERT_EQ(drawn.figure.panels.size(), 2U);
    EXPECT_EQ(drawn.figure.author_notes, std::vector<std::string>{});
    const HeatMap map = drawn.figure.panels[1].heat.value_or(HeatMap{});
    EXPECT_EQ(map.scale.high, drawn.figure.panels[0].heat.value_or(HeatMap{}).scale.high);
    EXPECT_GT(map.tiles.size(), 20U);
    for (const HeatMap::Tile& tile : map.tiles) {
        const auto [d, n] = tile.centre;
        if (d == n) continue;
        EXPECT_NEAR(tile.value, d < n ? d / (n - d) : 1 - n / d + n / (d - n), 1e-8);
    }
}

TEST(Prediction, SaysWhichCurvesItLeavesOutAndWhichAreEstimates) {
    const DrawnStudy drawn(study_with(R"("settings": {"test_points": 9, "steps": 1}, "curves": [{"model": "ntk"},
        {"model": "network"}, {"model": "kernel", "kernel": "laplace", "inputs": "boolean", "d": 8}],
        "sweep": {"over": "n", "values": [5, 9]}, "runs": 1, "view": {"overlays": ["prediction"]})"));
    EXPECT_TRUE(mentions(drawn.caption, "does not apply to 'NTK': it is an approximation for large d"));
    EXPECT_TRUE(mentions(drawn.caption, "does not apply to 'Network, gradient descent'"));
    EXPECT_TRUE(mentions(drawn.mark("Predicted").label, "(estimate), for 'Kernel, "));
}

TEST(OwnKernel, DecidesTheFloorWhichTheFitsReach) {
    const std::string sphere = "d=3; truth=0.5+harmonic(1,u)+2*harmonic(2,u)+3*harmonic(3,u)+4*harmonic(4,u); ";
    const std::map<std::string, double> floors = {{sphere + "activation=relu", 9},
                                                  {sphere + "activation=tanh", 20.25},
                                                  {sphere + "activation=abs", 10},
                                                  {sphere + "activation=square", 26},
                                                  {sphere + "activation=square; bias=true", 25},
                                                  {sphere + "activation=erf; bias=true", 0},
                                                  {sphere + "model=kernel; kernel=ntk; depth=2", 0},
                                                  {"inputs=gaussian; d=2; truth=u+u^2; activation=sin", 3},
                                                  {"inputs=uniform; d=2; truth=1+x1*x2; activation=tanh", 1 + 1.0 / 9},
                                                  {"inputs=boolean; d=4; truth=x1+2*x1*x2*x3", 4}};
    for (const auto& [given, floor] : floors) {
        const std::string text = "model=ntk-infinite; n=400; ridge=best; test_points=3000; " + given;
        EXPECT_NEAR(analyse(values_of(text), 1, false).unlearnable_power.value_or(NAN), floor, 1e-3) << given;
        EXPECT_NEAR(row_of(text).metrics[metric::test_mse], floor, 0.05 + 0.25 * floor) << given;
    }
}

TEST(OwnKernel, IsNamedInTheVerdict) {
    const auto said = [](const std::string& text) { return analyse(values_of(text), 1, false).verdict; };
    EXPECT_EQ(
        said("d=5; truth=harmonic(1,u)+harmonic(2,u); activation=tanh"),
        "50% of this function lies in degree 2: for the NTK with tanh and no bias, nothing in the even degrees can "
        "be learned, so no n or p gets the error below 1.");
    EXPECT_TRUE(mentions(said("activation=tanh; bias=true"), "the neurons' bias makes that learnable too"));
    EXPECT_TRUE(mentions(said("model=kernel; truth=u^3"), "any function can be learned"));
    EXPECT_TRUE(
        mentions(said("activation=square; inputs=gaussian"), "even functions that grow in proportion to ‖x‖^2"));
    EXPECT_TRUE(mentions(said("model=polynomial; inputs=uniform; d=1; truth=u^3"), "p = 4 is enough"));
}

}  // namespace
}  // namespace descent
