// The deep network, its theory and its views. tests/app/deep_test.py compares its training with direct code.
#include <fmt/format.h>

#include "core/learning/learner.hpp"
#include "core/plot/figure/shading.hpp"
#include "core/plot/panels/study_figure.hpp"
#include "core/run/runner.hpp"
#include "core/theory/verdict.hpp"
#include "core/views/inspector/run_view.hpp"
#include "tests/core/support.hpp"

namespace descent {
namespace {

RunView deep_view(const std::string& key, const std::string& settings) {
    return view_run({spec_of("model=mlp; test_points=100; " + settings), 1, 0, "#0072b2"}, inspector_view_named(key));
}

TEST(Mlp, AtDepthOneUnderMupItIsTheTwoLayerNetwork) {
    for (const char* more : {"", "batch=1", "optimizer=adam; bias=true", "task=classes; loss=hinge; richness=3"}) {
        const std::string common =
            std::string("inputs=gaussian; d=5; truth=x1*x2; p=20; steps=60; bias=false; ") + more;
        EXPECT_TRUE(same_bits(row_of(common + "; model=mlp; scaling=mup"), row_of(common + "; model=two-layer")))
            << more;
    }
}

TEST(Mlp, ItsTangentKernelTendsToTheKernelOfItsDepth) {
    for (const char* activation : {"relu", "gelu", "linear"}) {
        const FitSpec spec =
            spec_of(std::string("model=mlp; scaling=mup; depth=3; p=800; steps=0; d=5; n=8; step_size=1; "
                                "test_points=1; activation=") +
                    activation);
        Trial trial(1, 0);
        trial.fit(spec, {});
        const Points x = trial.data()->embedded(trial.data()->train().x, true);
        EXPECT_LT(gap(finished(trial).tangent_kernel(8, true), spec.learner().kernel.value().block(x, x)), 0.25)
            << activation;
    }
}

TEST(Mlp, ALazyOneIsDrawnAgainstTheExactFitOfThatKernel) {
    const std::string problem = "d=3; n=12; truth=u^2+x2; depth=2; activation=gelu; bias=true; test_points=200; ";
    const Study study = study_with(
        R"("settings": {"d": 3, "n": 12, "truth": "u^2+x2", "depth": 2, "activation": "gelu", "test_points": 200,
        "model": "mlp", "scaling": "mup", "p": 8, "steps": 1}, "runs": 1, "view": {"overlays": ["limit"], "dots": "off"},
        "sweep": {"over": "richness", "values": [0.01, 1]})");
    const Figure figure = study_figure(study, Runner(1).run(study), {});
    const Mark& line = *std::ranges::find(figure.panels.at(0).marks, -1, &Mark::curve);
    EXPECT_TRUE(mentions(line.label, "lazy"));
    EXPECT_EQ(line.points.at(0).y, row_of(problem + "model=kernel; kernel=ntk").metrics[metric::test_mse]);
    EXPECT_TRUE(spec_of("model=mlp").learner().wide_limit.empty());
}

TEST(Mlp, TheAutomaticStepHoldsAcrossDepthsLossesAndBatches) {
    for (const int depth : {1, 3, 12}) {
        for (const char* loss : {"squared", "logistic", "hinge"}) {
            for (const char* rule :
                 {"batch=0", "batch=1", "batch=8; momentum=0.9", "batch=8; scaling=mup", "batch=8; optimizer=adam"}) {
                const std::string text = fmt::format(
                    "model=mlp; inputs=moons; n=40; p=24; test_points=100; depth={}; loss={}; {}", depth, loss, rule);
                EXPECT_LT(row_of(text).metrics[metric::test_error], 0.25) << text;
            }
        }
    }
}

TEST(Mlp, DivergenceAndOverflowAreReported) {
    const Row diverged = row_of("model=mlp; depth=3; step_size=50");
    EXPECT_EQ(diverged.status, Status::diverged);
    EXPECT_TRUE(mentions(diverged.message, "step_size auto"));
    EXPECT_EQ(row_of("model=diagonal; step_size=50").status, Status::diverged);
    for (const char* step : {"auto", "0.1"}) {
        const Row row =
            row_of(std::string("model=mlp; inputs=gaussian; depth=20; activation=square; step_size=") + step);
        EXPECT_TRUE(mentions(row.message, "overflow before training"));
    }
}

TEST(Mlp, ItFindsDirectionsThatAreNoCoordinates) {
    const std::string common =
        "model=mlp; scaling=mup; inputs=gaussian; d=10; truth=relu(x1+x2)*tanh(x3-x4); depth=2; p=32; "
        "online=true; batch=32; test_points=100; steps=";
    const Metrics trained = row_of(common + "3000").metrics;
    EXPECT_GT(trained[metric::correlation], 0.95);
    EXPECT_TRUE(std::isnan(trained[metric::correlation_of(2)]));
    EXPECT_LT(row_of(common + "0").metrics[metric::correlation], 0.5);
}

TEST(Mlp, WhenChosenItGetsItsBiasAndEndsBeforeHugeWidths) {
    Study study =
        study_with(R"("settings": {"bias": false}, "curves": [{"model": "ntk"}, {"model": "ntk", "bias": true}],
                                "sweep": {"over": "p", "values": [10, 100000]})");
    study.choose_model(0, "mlp");
    study.choose_model(1, "random-features");
    EXPECT_TRUE(study.resolved(0).flag("bias") && study.resolved(1).flag("bias"));
    EXPECT_EQ(study.curves[0].sweep_to, 300);
    study.choose_model(0, "ntk");
    EXPECT_FALSE(study.resolved(0).flag("bias") || study.curves[0].sweep_to);
}

TEST(Activations, LinearNeuronsLearnOnlyLinearFunctions) {
    const std::string common = "inputs=gaussian; d=6; n=40; truth=x1+x2^2; ";
    const double linear = row_of(common + "model=linear").metrics[metric::test_mse];
    for (const char* model : {"ntk", "random-features", "kernel; kernel=ntk; depth=3"})
        EXPECT_NEAR(row_of(common + "activation=linear; model=" + model).metrics[metric::test_mse], linear, 1e-6)
            << model;
    EXPECT_TRUE(mentions(verdict(values_of("model=ntk; activation=linear; truth=u^2"), {}),
                         "the even degrees or in degrees above 1"));
}

TEST(OnlinePrediction, HasTheValuesOfTheRecursion) {
    const std::string common =
        "model=linear; solver=sgd; online=true; inputs=gaussian; d=100; decay=2; truth=sum(xk); noise=0.1; "
        "step_size=0.3; ";
    EXPECT_NEAR(predicted(common + "p=100; steps=10"), 0.5242, 1e-4);
    EXPECT_NEAR(predicted(common + "p=100; steps=3000"), 0.02137, 1e-5);
    EXPECT_NEAR(predicted(common + "p=10; steps=100"), 0.1767, 1e-4);
    for (const char* other : {"momentum=0.5", "ridge=0.1", "truth=u^2", "inputs=uniform"})
        EXPECT_TRUE(std::isnan(predicted(common + other))) << other;
}

TEST(ComputeAxis, IsParametersTimesStepsTimesBatch) {
    const Study study = study_with(
        R"("settings": {"n": 10, "p": 3, "test_points": 10}, "runs": 1, "view": {"x_measure": "compute", "dots": "off"},
        "curves": [{"model": "mlp", "depth": 2, "batch": 4}, {"model": "ntk", "solver": "gd"}, {"model": "ntk"}],
        "sweep": {"over": "steps", "values": [5, 50]})");
    const Figure figure = study_figure(study, Runner(1).run(study), {});
    std::map<int, double> last;
    for (const Mark& mark : figure.panels.at(0).marks) {
        if (!mark.quantity.empty() && mark.curve < 2) last[mark.curve] = mark.points.back().x;
    }
    EXPECT_EQ(last, (std::map<int, double>{{0, (9 + 12 + 4) * 50 * 4}, {1, 6 * 50 * 10}}));
    EXPECT_TRUE(mentions(figure.notes.at(0), "cannot be plotted against compute"));
}

TEST(Diagram, EachBoxShowsItsNeuronsFunction) {
    const std::string settings = "inputs=uniform; d=2; truth=x1*x2; p=1; activation=linear; steps=3";
    Trial trial(1, 0);
    trial.fit(spec_of("model=mlp; " + settings), {work::internals});
    const Matrix& neuron = finished(trial).internals.arrays.at("trained_1").values;
    const RunView view = deep_view("diagram", settings);
    const Shading& shading = *view.frames.back().second.heat.value().shading;
    // The neuron's box is in the middle, and has 26 cells a side.
    const auto cell = [&](std::size_t column, std::size_t row) {
        return shading.values.at((115 + row) * 256 + 115 + column);
    };
    EXPECT_NEAR((cell(25, 0) - cell(0, 0)) / (cell(0, 25) - cell(0, 0)), neuron(0, 1) / neuron(0, 2), 1e-4);
    EXPECT_EQ(std::ranges::count_if(shading.values, [](float value) { return !std::isnan(value); }), 4 * 26 * 26);

    EXPECT_EQ(deep_view("diagram", "inputs=uniform; d=1; truth=u; depth=9; p=9; steps=1").figure.notes.size(), 3U);
    EXPECT_TRUE(mentions(deep_view("diagram", "d=3").text, "one or two inputs"));
}

TEST(KernelPicture, StaysWhenLazyAndChangesWhenRich) {
    for (const double richness : {1e-4, 3.0}) {
        const Figure figure =
            deep_view("tangent_kernel",
                      fmt::format("inputs=moons; n=20; scaling=mup; activation=tanh; steps=100; richness={}", richness))
                .figure;
        const auto& start = figure.panels.at(0).heat.value().tiles;
        const auto& now = figure.panels.at(1).heat.value().tiles;
        ASSERT_EQ(now.size(), 400U);
        double change = 0;
        for (std::size_t k = 0; k < now.size(); ++k) change = std::max(change, std::abs(now[k].value - start[k].value));
        EXPECT_TRUE(richness < 1 ? change < 1e-3 : change > 0.1) << change;
        EXPECT_NEAR(now[21].value, 1, 1e-12);
    }
}

TEST(Frequencies, AreTheTruthsAmplitudesUntilTheyAreLearned) {
    for (const char* problem :
         {"truth=2*sin(theta)+cos(4*theta)", "inputs=uniform; d=1; truth=2*cos(pi*(u+1)/2)+cos(2*pi*(u+1))"}) {
        const RunView view = deep_view(
            "frequencies", std::string("scaling=mup; depth=2; p=24; n=150; optimizer=adam; steps=1500; ") + problem);
        const std::vector<Point>& first = view.frames.front().second.marks.at(1).points;
        for (std::size_t k = 0; k < 8; ++k) EXPECT_NEAR(first[k].y, k == 1 ? 2 : k == 4 ? 1 : 0, 1e-9) << problem;
        ASSERT_EQ(view.figure.panels.at(0).marks.size(), 2U);
        for (const Mark& line : view.figure.panels[0].marks) EXPECT_LT(line.points.back().y, 0.1) << problem;
    }
}

}  // namespace
}  // namespace descent
