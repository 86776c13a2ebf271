// A mark stands where the numbers put it, or says that it cannot.

#include "core/figure/axes.hpp"
#include "core/figure/drawing.hpp"
#include "core/quantities/quantities.hpp"
#include "core/study/summary.hpp"
#include "core/text/spelling.hpp"
#include "tests/core/drawn_study.hpp"

namespace descent {
namespace {

TEST(Marks, TheThresholdIsExactOrShadedBetweenTwoPoints) {
    Study study = fault_sample("threshold");
    const DrawnStudy exact(study);
    EXPECT_EQ(exact.mark("Threshold").points.at(0).x, 12);
    EXPECT_FALSE(mentions(exact.mark("Threshold").label, "between"));

    study.force("model", std::string("ntk"));
    const DrawnStudy unknown(study);
    EXPECT_TRUE(mentions(unknown.mark("Threshold").label, "between two points"));
    EXPECT_EQ(unknown.figure.panels[0].marks[0].points.at(0).x, 10);
    EXPECT_EQ(unknown.figure.panels[0].marks[0].points.at(1).x, 100);
}

TEST(Marks, EveryTileBeyondTheColourBarHasATriangleInsideIt) {
    const DrawnStudy drawn(fault_sample("map-range"));
    const Panel& panel = drawn.figure.panels.at(0);
    const std::vector<Shape> shapes = shapes_of(panel);
    int beyond = 0;
    for (const HeatMap::Tile& tile : panel.heat->tiles) {
        std::vector<Shape::Kind> inside;
        for (const Shape& shape : shapes) {
            for (const Point& at : shape.points) {
                if (panel.x.place(tile.low.x) < at.x && at.x < panel.x.place(tile.high.x) &&
                    panel.y.place(tile.low.y) < at.y && at.y < panel.y.place(tile.high.y))
                    inside.push_back(shape.kind);
            }
        }
        std::vector<Shape::Kind> expected;
        if (tile.value > panel.heat->scale.high) expected = {Shape::Kind::above};
        if (tile.value < panel.heat->scale.low) expected = {Shape::Kind::below};
        EXPECT_EQ(inside, expected) << tile.value;
        beyond += static_cast<int>(expected.size());
    }
    EXPECT_GT(beyond, 0);
    EXPECT_TRUE(mentions(drawn.caption, "above the colour bar"));
}

TEST(Marks, ZeroStandsApartAtTheEdgeOfALogAxis) {
    const DrawnStudy drawn(fault_sample("zero-on-log"));
    const Axis& x = drawn.figure.panels.at(0).x;
    ASSERT_TRUE(x.log);
    EXPECT_GT(x.place(0), 0);
    const std::vector<Point>& points = drawn.mark("NTK").points;
    ASSERT_EQ(points.size(), 5U);
    for (std::size_t k = 1; k < points.size(); ++k) EXPECT_GT(x.place(points[k].x) - x.place(points[k - 1].x), 0.1);
    EXPECT_EQ(ticks_of(x, 6).major.front().text, "0");
    for (const Shape& shape : shapes_of(drawn.figure.panels[0])) {
        EXPECT_FALSE(shape.kind == Shape::Kind::line && shape.points.front().x == x.place(0))
            << "it is joined to the rest";
    }
}

TEST(Marks, BiasAndVarianceAreUnbiasedAndAddUpToTheErrorBesideThem) {
    Study study = study_with(R"("settings": {"model": "linear", "inputs": "gaussian", "d": 10, "p": 10, "n": 40,
        "noise": 1, "truth": "x1", "test_points": 500}, "view": {"plots": [["test_mse", "bias_squared", "variance"]]})");
    const auto parts = [](const Study& of) {
        const DrawnStudy drawn(of);
        const auto height = [&](const char* key) { return drawn.mark(quantity_named(key).name).points.back().y; };
        EXPECT_NEAR(height("bias_squared") + height("variance"), height("test_mse"), 1e-12 * height("test_mse"));
        return std::pair(height("bias_squared"), height("variance"));
    };
    constexpr int seeds = 30;
    double bias = 0;
    double variance = 0;
    for (study.seed = 1; study.seed <= seeds; ++study.seed) {
        const auto [own_bias, own_variance] = parts(study);
        bias += own_bias / seeds;
        variance += own_variance / seeds;
    }
    EXPECT_LT(bias, 0.015) << "the variance ÷ runs is 0.038";
    EXPECT_NEAR(variance, 10.0 / 29, 0.03);

    // Without the one coordinate that matters, all of the truth is bias.
    study.force("truth", std::string("2*x10"));
    study.force("p", 3.0);
    study.runs = 200;
    EXPECT_NEAR(parts(study).first, 4, 0.2);
    study.force("p", 10.0);
    study.force("n", 10.0);
    EXPECT_GT(parts(study).second, 10) << "at the peak, where the median is far below the mean";
}

TEST(Marks, TheLimitTreatsAFailedRunAsItsCurveDoes) {
    Study study = study_with(R"("settings": {"d": 3, "n": 9, "noise": 0.1, "test_points": 30}, "runs": 3,
        "view": {"overlays": ["limit"]})");
    Results results = Runner(1).run(study);
    const int twin = results.plan->twins.at(0).unit;
    results.rows[results.plan->slot(twin, 0)] = Row{.status = Status::failed, .message = "by accident"};
    const auto error = [&](int run) {
        return results.rows[results.plan->slot(twin, run)]->metrics[metric::test_mse()];
    };
    for (const auto& [summary, expected] : {std::pair("mean", (error(1) + error(2)) / 2),
                                            {"median", std::max(error(1), error(2))},
                                            {"best", std::min(error(1), error(2))}}) {
        study.view.summary = summary;
        const Figure figure = study_figure(study, results, study_theory(study, results.plan));
        EXPECT_DOUBLE_EQ(std::ranges::find(figure.panels[0].marks, -1, &Mark::curve)->points.at(0).y, expected);
        EXPECT_TRUE(mentions(joined(figure.notes, " "), "1 of 3 fits failed (by accident)"));
    }
}

TEST(Marks, ALimitThatHasNoRoomSaysSoAndSparesItsCurve) {
    const DrawnStudy drawn(study_with(R"("settings": {"d": 3, "n": 4000, "p": 1, "test_points": 9},
        "runs": 1, "view": {"overlays": ["limit"]})"),
                           1e8);
    EXPECT_EQ(drawn.results.rows.at(0)->status, Status::ok);
    EXPECT_TRUE(mentions(drawn.caption, "of memory, and 100 MB is available; lower n"));
    EXPECT_FALSE(mentions(drawn.caption, "needs an ntk curve"));
}

}  // namespace
}  // namespace descent
