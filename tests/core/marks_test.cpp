// A mark stands where the numbers put it, or says that it cannot.

#include "core/base/text/spelling.hpp"
#include "core/plot/figure/axes.hpp"
#include "core/plot/figure/drawing.hpp"
#include "core/quantities/quantities.hpp"
#include "core/report/summary.hpp"
#include "tests/core/drawn_study.hpp"

namespace descent {
namespace {

TEST(Marks, TheThresholdIsExactOrShadedBetweenTwoPoints) {
    Study study = fault_sample("threshold");
    const DrawnStudy exact(study);
    EXPECT_EQ(exact.mark("Threshold").points.at(0).x, 12);
    EXPECT_FALSE(mentions(exact.mark("Threshold").label, "shaded"));

    study.force("model", std::string("ntk"));
    const DrawnStudy unknown(study);
    EXPECT_TRUE(mentions(unknown.mark("Threshold").label, "somewhere in the shaded range"));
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

TEST(Marks, ALargeBiasLeaksNothingIntoTheVariance) {
    const auto variance = [](const std::string& settings, int seed) {
        Study study =
            study_with(R"("runs": 60, "view": {"plots": ["variance"]}, "settings": {"n": 2000, )" + settings + "}");
        study.seed = seed;
        const Results results = Runner(2).run(study);
        return summarise(results, results.plan->cells.front(), quantity_named("variance"), "mean").centre;
    };
    for (const int seed : {1, 2, 3}) {
        EXPECT_NEAR(variance(R"("model": "linear", "inputs": "gaussian", "p": 2, "truth": "u^3")", seed), 48.0 / 2000,
                    0.009);
        // Three features, each of which takes up the spike's power, 12.7, divided by n.
        EXPECT_NEAR(variance(R"x("model": "fourier", "p": 3, "truth": "100*(abs(theta-0.37)<0.004)")x", seed), 0.019,
                    0.008);
    }
}

TEST(Marks, TheoryIsDrawnOnlyForTheCurvesThatItCovers) {
    const auto drawn = [](const std::string& settings, const std::string& overlay, const std::string& curves = "{}") {
        return DrawnStudy(study_with(R"("runs": 1, "sweep": {"over": "n", "values": [9, 20, 30]}, "curves": [)" +
                                     curves + R"(], "settings": {"test_points": 9, )" + settings +
                                     R"(}, "view": {"overlays": [")" + overlay + R"("]})"));
    };
    const std::string index = R"("model": "single-index", "inputs": "gaussian", "steps": 3, "truth": "u")";
    for (const auto& [settings, overlay] : {std::pair<std::string, std::string>(R"("truth": "u^3")", "theorem_1"),
                                            {R"("truth": "u^3")", "proposition_5"},
                                            {index, "corollary_6_2"},
                                            {index + R"(, "refit": "off")", "corollary_6_4"}}) {
        const DrawnStudy study = drawn(settings, overlay);
        EXPECT_EQ(std::ranges::count(study.figure.panels[0].marks, -1, &Mark::curve), 0) << overlay;
        EXPECT_TRUE(mentions(study.caption, overlay_named(overlay).why_not(values_of(""))));
    }
    EXPECT_EQ(drawn(R"("truth": "u^3")", "floor", R"({}, {"model": "fourier"})").mark("Least possible").label,
              "Least possible error · Ju et al., Prop. 2, for NTK");
    EXPECT_TRUE(mentions(drawn(R"("truth": "u^2")", "floor").caption, "is 0 here"));
}

TEST(Marks, TheLimitTreatsAFailedRunAsItsCurveDoes) {
    Study study = study_with(R"("settings": {"d": 3, "n": 9, "noise": 0.1, "test_points": 30}, "runs": 3,
        "view": {"overlays": ["limit"]})");
    Results results = Runner(1).run(study);
    const int reference = results.plan->references.at(0).unit;
    results.rows[results.plan->slot(reference, 0)] = Row{.status = Status::failed, .message = "by accident"};
    const auto error = [&](int run) {
        return results.rows[results.plan->slot(reference, run)]->metrics[metric::test_mse];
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
