// Maps over two inputs, the typical run, and truths that follow their inputs.
#include <gtest/gtest.h>

#include <fmt/format.h>
#include "core/base/text/spelling.hpp"
#include "core/io/result_tables.hpp"
#include "core/plot/figure/shading.hpp"
#include "core/report/summary.hpp"
#include "core/study/truth_fallback.hpp"
#include "core/views/inspector/run_view.hpp"
#include "tests/core/drawn_study.hpp"

namespace descent {
namespace {

Figure maps_of(const std::string& settings) {
    return view_run({spec_of(settings), 1, 0, "#0072b2"}, inspector_view_named("map")).figure;
}

const Mark& mark_on(const Panel& panel, std::string_view label) {
    return panel.marks.at(std::ranges::find(panel.marks, label, &Mark::label) - panel.marks.begin());
}

TEST(FitView, NamesTheSettingThatWasChosen) {
    const FitSpec spec = spec_of("model=kernel; noise=0.3; ridge=[1e-3,1e6]");
    const Figure figure = view_run({spec, 1, 0, "#0072b2"}, inspector_view_named("fit")).figure;
    EXPECT_TRUE(figure.panels.at(0).title.ends_with(", ridge 0.001")) << figure.panels[0].title;
}

TEST(FitView, SaysThatSamplesAreLeftOutOnlyIfItShowsSome) {
    for (const bool online : {false, true}) {
        const FitSpec spec = spec_of(fmt::format("model=mlp; inputs=moons; p=4; steps=2; n=700; online={}", online));
        const Figure figure = view_run({spec, 1, 0, "#0072b2"}, inspector_view_named("fit")).figure;
        EXPECT_EQ(joined(figure.notes, " "), online ? "" : "The first 600 samples are shown.");
    }
}

TEST(NeuronsView, FollowsAClassifierByItsShareOfMistakes) {
    const std::string settings = "model=mlp; inputs=moons; loss=logistic; p=4; steps=20; test_points=300";
    const Figure figure = view_run({spec_of(settings), 1, 0, "#0072b2"}, inspector_view_named("neurons")).figure;
    EXPECT_EQ(figure.panels.at(0).marks.at(0).points.back().y, row_of(settings).metrics[metric::test_error]);
}

TEST(Maps, ShowTheTruthTheFitAndTheirDifferenceUnderTheSamples) {
    // One coordinate of two is fitted, so the learned function is a multiple of x1.
    const std::string settings = "model=linear; inputs=uniform; d=2; p=1; n=9; truth=2*x1 - x2";
    const Figure figure = maps_of(settings);
    ASSERT_EQ(figure.panels.size(), 3);
    const Sample train = RunData(spec_of(settings).problem(), 1, 0).train();
    const double slope = train.x.col(0).dot(train.truth) / train.x.col(0).squaredNorm();
    for (std::size_t k = 0; k < figure.panels[0].heat->tiles.size(); ++k) {
        const auto [x, y] = figure.panels[0].heat->tiles[k].centre;
        const std::array expected = {2 * x - y, slope * x, slope * x - 2 * x + y};
        for (const int map : {0, 1, 2}) ASSERT_NEAR(figure.panels[map].heat->tiles[k].value, expected[map], 1e-12);
    }
    for (const Panel& panel : figure.panels)
        EXPECT_EQ(mark_on(panel, "Samples").points.at(8), (Point{train.x(8, 0), train.x(8, 1)}));
}

TEST(Maps, OfTwoHiddenInputsKeepTheirPointsOnTheSphere) {
    const Figure figure = maps_of("model=kernel; d=6; truth=x2*x5");
    EXPECT_EQ(figure.panels.at(0).x.label + figure.panels[0].y.label, "x2x5");
    for (const HeatMap::Tile& tile : figure.panels[0].heat->tiles) {
        ASSERT_NEAR(tile.value, tile.centre.x * tile.centre.y, 1e-12);
        ASSERT_LT(std::hypot(tile.centre.x, tile.centre.y), 1);
    }
    EXPECT_TRUE(mentions(maps_of("d=6; truth=u").notes.at(0), "needs two inputs"));
}

TEST(Maps, OfTwoClassesDrawTheBoundaryWhereTheFitChangesSign) {
    const std::string settings = "model=linear; inputs=gaussian; d=2; p=2; n=40; truth=sign(x1 + 2*x2)";
    const Sample train = RunData(spec_of(settings).problem(), 1, 0).train();
    const Vector weights = dense_least_norm(train.x, train.truth);
    const Panel learned = maps_of(settings).panels.at(1);
    const std::vector<Point>& line = mark_on(learned, "Learned boundary").points;
    EXPECT_GT(line.size(), 60);
    for (const Point& point : line) EXPECT_FALSE(std::abs(weights[0] * point.x + weights[1] * point.y) > 1e-9);
    EXPECT_EQ(std::ssize(mark_on(learned, "Class 1").points), (train.truth.array() > 0).count());
}

TEST(Maps, OfDataHaveABoundaryBetweenItsTwoClassesInTheFilesOwnUnits) {
    std::string table = "a,b,side\n";
    for (int k = 0; k < 200; ++k)
        table += std::to_string(k % 20) + "," + std::to_string(k * 7 % 13) + (k % 20 < 5 ? ",left\n" : ",right\n");
    const ScratchFile file(table);
    for (const std::string loss : {"squared", "logistic", "hinge"}) {
        const Panel panel = maps_of(file.settings() + "model=kernel; n=150; ridge=1e-5; loss=" + loss).panels.at(0);
        EXPECT_EQ(panel.x.label + panel.y.label, "ab");
        for (const Point& point : mark_on(panel, "Learned boundary").points)
            EXPECT_FALSE(std::abs(point.x - 4.5) > 1.4 && std::abs(point.y - 6) < 5.5);
        EXPECT_GT(mark_on(panel, "Learned boundary").points.size(), 90);
        for (const Point& point : mark_on(panel, "left").points) EXPECT_NEAR(point.x, 2, 2.001);
        EXPECT_LT(panel.heat->shading->value_at({2, 6}), -0.5);
        EXPECT_GT(panel.heat->shading->value_at({9, 6}), 0.5);
    }
    const ScratchFile numbers(made_table(100, 4, 0));
    const Panel panel = maps_of(numbers.settings() + "model=kernel; components=2; ridge=0.01").panels.at(0);
    EXPECT_EQ(panel.heat->tiles.size(), 3600);
    EXPECT_EQ(panel.y.label, "Principal component 2");
}

TEST(Maps, OfThreeClassesPutEachSampleInTheRegionOfItsClass) {
    std::string table = "a,b,band\n";
    for (int k = 0; k < 150; ++k) table += fmt::format("{},{},{}\n", k % 3 * 10 + k % 4, k % 13, "pqr"[k % 3]);
    const ScratchFile file(table);
    const Panel panel = maps_of(file.settings() + "model=linear; p=2; loss=logistic; ridge=1e-4").panels.at(0);
    EXPECT_FALSE(panel.heat->has_bar());
    for (const int number : {0, 1, 2}) {
        const Mark& dots = mark_on(panel, std::string(1, "pqr"[number]));
        EXPECT_EQ(dots.stroke.colour, class_colour(number));
        EXPECT_GT(dots.points.size(), 5);
        for (const Point& point : dots.points) EXPECT_EQ(panel.heat->shading->value_at(point), number);
    }
}

TEST(Maps, MarkTheWrongLabelsAndTheSamplesOnOrWithinTheMargin) {
    const std::string settings = "inputs=moons; n=80; label_noise=0.1; model=kernel; loss=hinge; ridge=1e-3";
    Trial trial(1, 0);
    trial.fit(spec_of(settings), {});
    const Sample& train = trial.data()->train();
    const Vector leads = finished(trial).predict(train.x).cwiseProduct(train.labels());
    std::vector<Point> wrong;
    std::vector<Point> support;
    for (Index k = 0; k < 80; ++k) {
        if (train.noise[k] != 0) wrong.push_back({train.x(k, 0), train.x(k, 1)});
        if (leads[k] < 1 + 1e-5) support.push_back({train.x(k, 0), train.x(k, 1)});
    }
    const Panel panel = view_run({spec_of(settings), 1, 0, "#0072b2"}, inspector_view_named("fit")).figure.panels.at(0);
    EXPECT_EQ(mark_on(panel, "Wrong label").points, wrong);
    EXPECT_EQ(mark_on(panel, "Support vector").points, support);
    EXPECT_EQ(panel.heat->scale.low, -panel.heat->scale.high);
    EXPECT_NEAR(panel.x.high - panel.x.low, panel.y.high - panel.y.low, 1e-12);
}

TEST(Maps, ReplayDuringTrainingOnOneScale) {
    const FitSpec spec =
        spec_of("inputs=rings; model=two-layer; bias=true; loss=logistic; p=20; steps=30; test_points=50");
    const RunView view = view_run({spec, 1, 0, "#0072b2"}, inspector_view_named("training"));
    const int last = static_cast<int>(view.frames.size()) - 1;
    const HeatMap early = view.at_frame(2, false).panels.back().heat.value();
    const HeatMap late = view.at_frame(last, false).panels.back().heat.value();
    EXPECT_EQ(early.scale, late.scale);
    EXPECT_GT(late.shading->value_at({0, 0}), 2 * early.shading->value_at({0, 0}));
}

TEST(ManyFits, ShowBiasForAStiffModelAndVarianceForAFlexibleOne) {
    const auto bias_and_variance = [](int p) {
        const FitSpec spec =
            spec_of(fmt::format("model=polynomial; inputs=uniform; d=1; truth=x^2; noise=0.2; n=200; p={}", p));
        const std::vector<Mark> marks =
            view_run({spec, 1, 0, "#000000"}, inspector_view_named("many_fits")).figure.panels.at(0).marks;
        const std::vector<Point>& mean = marks.at(1).points;
        EXPECT_EQ(marks.at(0).points.size(), 20 * (mean.size() + 1));
        double bias = 0;
        double variance = 0;
        for (std::size_t k = 0; k < mean.size(); ++k) {
            EXPECT_NEAR(marks.at(2).points[k].y, mean[k].x * mean[k].x, 1e-12);
            bias += std::pow(mean[k].y - marks[2].points[k].y, 2);
            for (std::size_t run = 0; run < 20; ++run)
                variance += std::pow(marks[0].points[run * (mean.size() + 1) + k].y - mean[k].y, 2) / 19;
        }
        return std::pair(bias / static_cast<double>(mean.size()), variance / static_cast<double>(mean.size()));
    };
    // A constant misses the variance of x² on [−1, 1]. Ten terms hold x², and have a variance of about σ²·p/n.
    EXPECT_NEAR(bias_and_variance(1).first, 4.0 / 45, 0.003);
    const auto [bias, variance] = bias_and_variance(10);
    EXPECT_NEAR(variance / (0.04 * 10 / 200), 1, 0.35);
    EXPECT_LT(bias, variance / 5);
}

TEST(TypicalRun, IsNearestToTheMedianOverAllPoints) {
    DrawnStudy drawn(study_with(R"("settings": {"n": 10, "test_points": 20}, "runs": 5,
                                   "sweep": {"over": "p", "values": [2, 4, 8]})"));
    // Run 3 is never the median, but always next to it. Each of the others is once far from it.
    const std::vector<std::vector<double>> errors = {{3, 1, 5, 2, 4}, {5, 3, 2, 4, 1}, {1, 5, 3, 2, 4}};
    for (const Cell& cell : drawn.results.plan->cells) {
        for (int run = 0; run < 5; ++run)
            drawn.results.rows.at(drawn.results.plan->slot(cell.unit, run))
                .value()
                .metrics.set(metric::test_mse, errors[cell.unit][run]);
    }
    EXPECT_EQ(typical_run(drawn.results), 3);
}

TEST(TypicalRun, HasThePlottedErrorAtASinglePointAndWaitsForAllRuns) {
    DrawnStudy drawn(study_with(R"("settings": {"noise": 0.3, "n": 10, "test_points": 20}, "runs": 7)"));
    const Cell& cell = drawn.results.plan->cells.at(0);
    EXPECT_EQ(drawn.results.row(cell, typical_run(drawn.results).value())->metrics[metric::test_mse],
              summarise(drawn.results, cell, metric::test_mse, "median").centre);
    drawn.results.rows.back().reset();
    EXPECT_FALSE(typical_run(drawn.results));
}

TEST(TruthFallback, FindsTheNearestTruthThatWorksAndTheWayBack) {
    for (const auto& [given, key, value, expected] :
         std::vector<std::tuple<std::string, std::string, Value, std::string>>{
             {R"x("truth": "cos(theta)")x", "d", 3.0, "cos(pi*u)"},
             {R"x("truth": "cos(theta)")x", "inputs", "gaussian", "cos(u)"},
             {R"x("truth": "x1*x5", "d": 5)x", "d", 3.0, "x1*x3"},
             {R"x("truth": "u", "truth_as": "g")x", "inputs", "gaussian", "u"},
             {R"x("truth": "asin(u)")x", "inputs", "gaussian", "u^2"}}) {
        SCOPED_TRACE(given);
        const Study before = study_with(R"("settings": {)" + given + "}");
        Study after = before;
        after.set(key, value);
        TruthFallback follower;
        EXPECT_TRUE(mentions(follower.follow(after, before), expected));
        EXPECT_EQ(after.resolved(0)["truth"], Value(expected));
        EXPECT_NO_THROW(make_plan(after, INFINITY));
        Study back = after;
        back.set(key, before.resolved(0)[key]);
        EXPECT_EQ(follower.follow(back, after), "");
        EXPECT_EQ(back.resolved(0).stated_truth(), before.resolved(0).stated_truth());
    }
}

TEST(Labels, AreTheSameOnFiguresAndInCsv) {
    const DrawnStudy drawn(study_with(
        R"("settings": {"n": 5, "p": 5, "test_points": 9}, "curves": [{"solver": "gd", "steps": 3}], "runs": 1)"));
    EXPECT_TRUE(mentions(drawn.mark("NTK").label, "gradient descent"));
    EXPECT_TRUE(mentions(runs_csv(drawn.study, drawn.results), "gradient descent"));
    EXPECT_TRUE(mentions(summary_csv(drawn.study, drawn.results), "gradient descent"));
}

}  // namespace
}  // namespace descent
