// What the presets on feature learning claim.
#include <fmt/format.h>

#include <cmath>

#include "core/io/study_file.hpp"
#include "core/plot/panels/study_figure.hpp"
#include "core/run/runner.hpp"
#include "core/views/inspector/run_view.hpp"
#include "tests/core/support.hpp"

namespace descent {
namespace {

Study preset_named(const std::string& name) {
    return load_study("resources/presets/" + name + ".json").study;
}

Metrics preset_run(const std::string& name, std::size_t curve, const Overrides& point) {
    return Trial(1, 0).fit(preset_named(name).spec(curve, point), {}).metrics;
}

TEST(Measured, TheRichNetworkFindsThePlaneAndBeatsItsKernel) {
    const Metrics lazy = preset_run("lazy-to-rich", 0, {{"richness", 0.01}});
    const Metrics rich = preset_run("lazy-to-rich", 0, {{"richness", 1.0}});
    EXPECT_NEAR(lazy[metric::test_mse], 0.62, 0.16);
    EXPECT_LT(lazy[metric::correlation], 0.4);
    EXPECT_NEAR(rich[metric::test_mse], 0.10, 0.04);
    EXPECT_GT(rich[metric::correlation], 0.98);
    EXPECT_NEAR(preset_run("lazy-to-rich", 1, {})[metric::test_mse], 0.29, 0.06);
}

TEST(Measured, AStaircasesDirectionsAreFoundInTurn) {
    const Metrics early = preset_run("staircase", 0, {{"steps", 40.0}});
    EXPECT_GT(early[metric::correlation_of(1)], 0.8);
    EXPECT_LT(early[metric::correlation_of(2)], 0.6);
    EXPECT_GT(preset_run("staircase", 0, {{"steps", 10.0}})[metric::correlation_of(0)], 0.7);
    EXPECT_GT(preset_run("staircase", 0, {{"steps", 1000.0}})[metric::correlation], 0.98);
}

TEST(Measured, FreshSamplesAndSharedDirectionsWinInTheEnd) {
    const auto error = [](const char* name, std::size_t curve, const Overrides& point) {
        return preset_run(name, curve, point)[metric::test_mse];
    };
    EXPECT_LT(5 * error("fresh-or-reused", 2, {{"steps", 2e4}}), error("fresh-or-reused", 1, {{"steps", 2e4}}));
    EXPECT_NEAR(error("fresh-or-reused", 2, {{"steps", 100.0}}), error("fresh-or-reused", 1, {{"steps", 100.0}}), 0.25);
    EXPECT_LT(3 * error("frozen-or-untied", 0, {{"n", 1000.0}}), error("frozen-or-untied", 1, {{"n", 1000.0}}));
}

TEST(Measured, OnlineDescentsExponentGrowsWithThatOfTheLink) {
    Study study = preset_named("online-exponent");
    study.curves.erase(study.curves.begin() + 1);
    study.curves[1].sweep_to = 60000;
    study.sweeps[1].values = {8, 16, 32};
    study.runs = 16;
    std::vector<double> exponents;
    for (const Panel& panel : study_figure(study, Runner(1).run(study), {}).panels)
        exponents.push_back(std::stod(panel.title.substr(panel.title.rfind(' '))));
    EXPECT_NEAR(exponents.at(0), 1.1, 0.15);
    EXPECT_GT(exponents.at(1), 1.6);
}

TEST(Neurons, StayPutWhenLazyAndSwingIntoTheHiddenPlaneWhenRich) {
    for (const double richness : {0.001, 3.0}) {
        const FitSpec spec = spec_of(fmt::format(
            "model=two-layer; inputs=gaussian; d=8; truth=x3*x5; n=200; p=30; steps=200; richness={}", richness));
        const RunView view = view_run({spec, 1, 0, "#0072b2"}, inspector_view_named("neurons"));
        Trial trial(1, 0);
        trial.fit(spec, {work::internals});
        const FitInternals& end = finished(trial).internals;
        const auto spread = [](const Panel& panel) {
            double squares = 0;
            for (const Mark& mark : panel.marks) {
                for (const Point& point : mark.kind == Mark::Kind::dots ? mark.points : std::vector<Point>{})
                    squares += point.x * point.x + point.y * point.y;
            }
            return squares;
        };
        const Panel& last = view.frames.back().second;
        EXPECT_EQ(last.y.label, "Weight on x5 (hidden)");
        EXPECT_NEAR(spread(last), end.trained(Eigen::indexing::all, std::array{2, 4}).squaredNorm(), 1e-9);
        const double growth = spread(last) / spread(view.frames.front().second);
        EXPECT_TRUE(richness < 1 ? std::abs(growth - 1) < 0.02 : growth > 5) << growth;
        const auto& above = std::ranges::find(last.marks, "Top weight above 0", &Mark::label)->points;
        for (const Point& point : above) {
            Index neuron = 0;
            (end.trained.col(2).array() - point.x).abs().minCoeff(&neuron);
            EXPECT_GT(end.top(neuron, 0), 0);
        }
    }
}

}  // namespace
}  // namespace descent
