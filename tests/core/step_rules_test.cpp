// Momentum, schedules, early stopping and the final ridge, on every model that has them.
#include <fmt/format.h>

#include "core/learning/losses/loss.hpp"
#include "core/run/results.hpp"
#include "core/run/runner.hpp"
#include "core/views/inspector/refit.hpp"
#include "tests/core/support.hpp"

namespace descent {
namespace {

const std::string small_problem = "inputs=gaussian; d=4; n=12; p=4; truth=tanh(u)+x2; noise=0.5; test_points=60; ";

/// The settings of each way to train a model step by step.
std::vector<std::string> trained_models() {
    std::vector<std::string> found = {"model=linear; solver=sgd; online=true; "};
    for (const Model& model : models()) {
        for (const char* solver : {"gd", "sgd"}) {
            const std::string text = fmt::format("model={}; solver={}; ", model.key, solver);
            const FitSpec spec = spec_of(small_problem + text);
            if (spec.learner().steps && spec.why_not_applicable().empty() &&
                (spec.values().reads("solver") || solver == std::string("gd")))
                found.push_back(text + "warmup=0; ");
        }
    }
    return found;
}

TEST(StepRules, LinearDescentIsTheHeavyBallMethodUnderACosine) {
    for (const int d : {5, 30}) {
        for (const bool stochastic : {false, true}) {
            Trial trial(1, 0);
            trial.fit(spec_of(fmt::format(
                          "model=linear; inputs=gaussian; d={}; n=12; truth=u; noise=0.3; ridge=0.1; solver={}; "
                          "steps=40; step_size=0.004; momentum=0.7; step_schedule=cosine",
                          d, stochastic ? "sgd" : "gd")),
                      {});
            const Sample& train = trial.data()->train();
            Vector weights = Vector::Zero(d);
            Vector velocity = weights;
            for (int step = 0; step < 40; ++step) {
                const Vector residuals = train.x * weights - train.labels();
                const auto sample = static_cast<Index>(trial.data()->stream(Purpose::sample_order).bits(step)[0] % 12);
                velocity *= 0.7;
                velocity += stochastic ? Vector(residuals[sample] * train.x.row(sample).transpose() + 0.1 * weights)
                                       : Vector(train.x.transpose() * residuals + 1.2 * weights);
                weights -= 0.004 * (1 + std::cos(std::numbers::pi * step / 40)) / 2 * velocity;
            }
            EXPECT_LT(gap(finished(trial).parameters(), weights), 1e-10) << d << stochastic;
        }
    }
}

TEST(StepRules, TheNetworkFollowsThemAndHasTheSharpnessOfItsKernel) {
    Trial trial(1, 0);
    const Row row =
        trial.fit(spec_of("model=network; d=2; n=15; p=9; steps=30; step_size=0.1; momentum=0.6; step_schedule=cosine; "
                          "init_scale=0.5; scale_labels=false"),
                  {work::internals, work::sharpness, work::tangent_kernel});
    const Matrix& table = finished(trial).internals.arrays.at("neurons").values;
    const Vector top = table.col(0) / 3;
    const Matrix start = table.rightCols(2);
    const Matrix x = trial.data()->train().x;
    const auto active = [&](const Matrix& neurons) -> Matrix {
        return ((x * neurons.transpose()).array() > 0).cast<double>();
    };
    const auto outputs = [&](const Matrix& neurons) -> Vector { return (x * neurons.transpose()).cwiseMax(0) * top; };
    const auto kernel = [&](const Matrix& neurons) -> Matrix {
        return (active(neurons) * active(neurons).transpose()).cwiseProduct(x * x.transpose()) / 9;
    };
    Matrix neurons = start;
    Matrix velocity = 0 * start;
    for (int step = 0; step < 30; ++step) {
        const Vector residuals = outputs(neurons) - outputs(start) - trial.data()->train().labels();
        velocity = 0.6 * velocity + top.asDiagonal() * active(neurons).transpose() * residuals.asDiagonal() * x;
        neurons -= 0.1 * (1 + std::cos(std::numbers::pi * step / 30)) / 2 * velocity;
    }
    EXPECT_LT(gap(start, 0.5 * trial.data()->stream(Purpose::neurons).normal_rows(0, 9, 2)), 1e-15);
    EXPECT_LT(gap(finished(trial).internals.trained, neurons), 1e-10);
    EXPECT_NEAR(row.metrics[metric::sharpness] / dense_singular_values(kernel(neurons)).maxCoeff(), 1, 1e-6);
    EXPECT_NEAR(row.metrics[metric::kernel_change], gap(kernel(neurons), kernel(start)), 1e-10);
}

TEST(StepRules, AVanishingMomentumOrScheduleGivesThePlainTraining) {
    ASSERT_GT(trained_models().size(), 15U);
    for (const std::string& model : trained_models()) {
        for (const char* loss : {"", "task=classes; loss=logistic; intercept=yes; "}) {
            const std::string plain = small_problem + model + loss + "steps=30; ";
            const double expected = row_of(plain).metrics[metric::test_mse];
            for (const char* rule : {"momentum=1e-13", "step_schedule=cosine; schedule_steps=1e9"})
                EXPECT_NEAR(row_of(plain + rule).metrics[metric::test_mse] / expected, 1, 1e-5) << plain << rule;
            EXPECT_NE(row_of(plain + "momentum=0.5").metrics[metric::test_mse], expected) << plain;
        }
    }
}

TEST(StepRules, EarlyStoppingChoosesTheStepsThatDoBestOnValidationData) {
    for (const std::string& model : trained_models()) {
        for (const char* schedule : {"constant", "cosine"}) {
            const std::string common = fmt::format("{}{}step_schedule={}; steps=", small_problem, model, schedule);
            Row row = row_of(common + "[300, 0, 4, 40]");
            std::map<double, std::pair<int, Row>> by_error;
            for (const int steps : {0, 4, 40, 300}) {
                Trial trial(1, 0);
                const Row alone = trial.fit(spec_of(common + std::to_string(steps)), {});
                const Sample spare = trial.data()->validation();
                by_error.try_emplace(mean_square(finished(trial).predict(spare.x) - spare.labels()), steps, alone);
            }
            EXPECT_EQ(row.metrics[metric::chosen("steps")], by_error.begin()->second.first) << common;
            row.metrics.set(metric::chosen("steps"), NAN);
            EXPECT_TRUE(same_bits(row, by_error.begin()->second.second)) << common;
        }
    }
}

TEST(StepRules, ASweepWithListedStepsGivesTheBitsOfSingleFits) {
    const Study study =
        study_with(R"("settings": {"model": "random-features", "solver": "sgd", "steps": [5, 500], "noise": 1,
        "ridge": [0, 0.01], "test_points": 50}, "sweep": {"over": "p", "values": [3, 9, 80]}, "runs": 1)");
    const Results results = Runner(1).run(study);
    for (const Cell& cell : results.plan->cells)
        EXPECT_TRUE(same_bits(results.row(cell, 0).value(), Trial(study.seed, 0).fit(results.spec(cell), {})));
}

TEST(StepRules, OneTrainingServesASweepUnlessTheScheduleEndsWithEachPoint) {
    const auto trainings = [](const std::string& more) {
        return make_plan(study_with(
                             R"("settings": {"model": "mlp", )" + more +
                             R"(}, "sweep": {"over": "steps", "values": [1, 5, 9]}, "view": {"plots": ["sharpness"]})"),
                         INFINITY)
            .groups.size();
    };
    EXPECT_EQ(trainings(R"("momentum": 0.9)"), 1U);
    EXPECT_EQ(trainings(R"("step_schedule": "cosine")"), 3U);
    EXPECT_EQ(trainings(R"("step_schedule": "cosine", "schedule_steps": 9)"), 1U);
}

TEST(StepRules, TheReplayStaysWithinOneSchedule) {
    const std::string common = small_problem + "model=mlp; step_schedule=cosine; ";
    const RunRequest request{spec_of(common + "steps=50"), 1};
    std::map<int, double> errors;
    follow_descent(request, descent_only(request, {}), {},
                   [&](int step, const InspectedFit& run) { errors[step] = run.fit.metrics[metric::test_mse]; });
    EXPECT_EQ(errors.at(50), row_of(common + "steps=50").metrics[metric::test_mse]);
    EXPECT_EQ(errors.at(5), row_of(common + "steps=5; schedule_steps=50").metrics[metric::test_mse]);
}

TEST(FinalRidge, WithoutAStepItIsRandomFeatures) {
    for (const char* loss : {"", "task=classes; loss=logistic; ", "task=classes; loss=hinge; intercept=yes; "}) {
        for (const char* width : {"p=5; ", "p=40; "}) {
            const std::string common = small_problem + loss + width;
            const Metrics expected = row_of(common + "model=random-features; ridge=0.01").metrics;
            for (const char* model : {"two-layer", "network"}) {
                const Metrics found = row_of(common + "steps=0; final_ridge=0.01; model=" + model).metrics;
                EXPECT_NEAR(found[metric::test_mse], expected[metric::test_mse], 1e-6) << common << model;
                EXPECT_NEAR(found[metric::train_mse], expected[metric::train_mse], 1e-6) << common << model;
            }
        }
    }
}

TEST(FinalRidge, OneLargeStepBeforeItBeatsRandomFeatures) {
    const std::string common =
        "model=two-layer; inputs=gaussian; d=30; n=2000; p=100; truth=u+u^2; bias=true; freeze=output; "
        "final_ridge=1e-4; step_size=100; test_points=500; steps=";
    EXPECT_LT(row_of(common + "1").metrics[metric::test_mse], row_of(common + "0").metrics[metric::test_mse] / 2);
}

}  // namespace
}  // namespace descent
