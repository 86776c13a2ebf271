// The least-ℓ2 models' shared ways to a fit: singular kernels, descent, and the choice of the ridge.
#include <fmt/format.h>

#include "core/math/least_squares/kernel_system.hpp"
#include "core/math/least_squares/least_squares.hpp"
#include "core/math/least_squares/spectral_fits.hpp"
#include "core/math/statistics.hpp"
#include "tests/core/support.hpp"

namespace descent {
namespace {

/// Tall, wide, and wide with repeated samples.
std::vector<Matrix> shapes_of_features() {
    const Matrix wide = gaussian_matrix(9, 30, 2);
    return {gaussian_matrix(25, 4, 1), wide, (Matrix(12, 30) << wide, wide.topRows(3)).finished()};
}

TEST(Ridge, LeaveOneOutIsWhatRefittingGives) {
    const Vector penalties = Eigen::Vector3d(1e-9, 0.3, 50);
    for (const Matrix& matrix : shapes_of_features()) {
        const Index n = matrix.rows();
        const Vector y = gaussian_matrix(n, 1, 3);
        Vector expected = Vector::Zero(3);
        for (Index i = 0; i < n; ++i) {
            Matrix others = matrix;
            others.row(i).setZero();
            for (Index k = 0; k < 3; ++k) {
                const Vector weights = dense_least_norm(others, y - y[i] * Vector::Unit(n, i), penalties[k]);
                expected[k] += std::pow(matrix.row(i).dot(weights) - y[i], 2) / static_cast<double>(n);
            }
        }
        const StoredFeatures features(matrix);
        EXPECT_LT(gap(leave_one_out_errors(LeastSquares(features).modes().by_sample(), y, penalties), expected), 1e-5);
        EXPECT_LT(gap(leave_one_out_errors(KernelSystem(features.gram()).modes(), y, penalties), expected), 1e-5);
    }
}

TEST(Ridge, DescentInClosedFormIsDescentStepByStep) {
    for (const Matrix& matrix : shapes_of_features()) {
        const Vector y = gaussian_matrix(matrix.rows(), 1, 3);
        const StoredFeatures features(matrix);
        LeastSquares system(features);
        for (const double share : {1e-9, 0.3, 1.9}) {
            const double step_size = share / (system.modes().largest() + 0.2);
            const ExactDescent descent(system.modes(), y, 0.2, step_size);
            Vector weights = Vector::Zero(matrix.cols());
            for (int step = 1; step <= 41; ++step)
                weights -= step_size * (matrix.transpose() * (matrix * weights - y) + 0.2 * weights);
            EXPECT_LT(gap(descent.after(41).weights_for(features), weights), 1e-12);
            EXPECT_NEAR(descent.loss(41), (matrix * weights - y).squaredNorm() + 0.2 * weights.squaredNorm(), 1e-11);
        }
    }
}

const std::vector<std::string> least_squares_models = {"ntk; p=1",
                                                       "ntk; p=30; activation=erf",
                                                       "ntk-infinite",
                                                       "linear; p=3",
                                                       "random-features; p=200",
                                                       "polynomial; p=4",
                                                       "random-fourier; p=4",
                                                       "kernel; kernel=laplace",
                                                       "fourier; d=2; p=5"};

TEST(Ridge, EveryDescentEndsAtTheExactFit) {
    for (const std::string& model : least_squares_models) {
        const std::string text = "d=5; n=14; truth=u+u^2; noise=0.1; test_points=50; ridge=0.01; model=" + model;
        const double exact = row_of(text).metrics[metric::test_mse];
        EXPECT_NEAR(row_of(text + "; solver=gd; steps=1e9").metrics[metric::test_mse] / exact, 1, 1e-9) << model;
        EXPECT_NEAR(row_of(text + "; solver=sgd; steps=400000; step_size=0.002").metrics[metric::test_mse] / exact, 1,
                    0.15)
            << model;
        for (const char* solver : {"gd", "sgd"})
            EXPECT_EQ(row_of(text + "; step_size=1e3; solver=" + solver).status, Status::diverged) << model;
    }
}

TEST(Ridge, SgdOnTheWeightsTakesTheStepsOfTheDefinition) {
    Trial trial(1, 0);
    trial.fit(spec_of("model=linear; inputs=gaussian; d=3; p=3; n=20; ridge=0.1; solver=sgd; steps=77; step_size=0.05"),
              {});
    const Sample& train = trial.data()->train();
    Vector weights = Vector::Zero(3);
    for (int step = 0; step < 77; ++step) {
        const auto i = static_cast<Index>(trial.data()->stream(Purpose::sample_order).bits(step)[0] % 20);
        weights -=
            0.05 * ((train.x.row(i).dot(weights) - train.labels()[i]) * train.x.row(i).transpose() + 0.1 * weights);
    }
    EXPECT_LT(gap(finished(trial).test, trial.data()->test().x * weights), 1e-12);
}

double median_error(const std::string& text) {
    std::vector<double> errors;
    for (int run = 0; run < 11; ++run) errors.push_back(row_of(text, run).metrics[metric::test_mse]);
    return median_and_quartiles(errors).centre;
}

TEST(Ridge, TheBestIsWithinAFifthOfTheBestFixedOne) {
    for (const char* model : {"random-features; p=60", "ntk; p=6", "kernel", "linear; d=60; p=60"}) {
        const std::string text = fmt::format(
            "d=10; n=60; truth=harmonic(1,u)+0.5*harmonic(2,u); noise=0.5; test_points=200; model={}", model);
        double least = INFINITY;
        for (int k = 0; k < 11; ++k)
            least = std::min(least, median_error(fmt::format("{}; ridge={}", text, 1e-5 * std::pow(3, k))));
        EXPECT_LT(median_error(text + "; ridge=best"), 1.2 * least) << model;
    }
}

TEST(Ridge, TheBestIsChosenFromTheTrainingSamplesAlone) {
    for (const std::string& model : least_squares_models) {
        const std::string text = "d=5; n=30; truth=u; noise=0.3; ridge=best; tune_on=test; model=" + model;
        const double chosen = row_of(text + "; test_points=1").metrics[metric::chosen("ridge")];
        const Row row = row_of(text + "; test_points=90");
        EXPECT_EQ(row.metrics[metric::chosen("ridge")], chosen) << model;
        EXPECT_EQ(row_of(fmt::format("{}; test_points=90; ridge={}", text, chosen)).metrics[metric::test_mse],
                  row.metrics[metric::test_mse]);
    }
    const Row clean = row_of("model=polynomial; p=5; truth=u^3; ridge=best");
    EXPECT_EQ(clean.metrics[metric::chosen("ridge")], 0);
    EXPECT_GT(row_of("model=single-index; steps=20; ridge=best").metrics[metric::chosen("ridge")], 0);
}

TEST(Ridge, RepeatedInputsGetTheirMeanLabelFromAKernel) {
    for (const char* model : {"kernel", "kernel; kernel=ntk; depth=4", "ntk-infinite; bias=true; activation=tanh"}) {
        for (const char* ridge : {"0", "1e-30", "1e-13"}) {
            Trial trial(1, 0);
            const Row row =
                trial.fit(spec_of(fmt::format("inputs=boolean; d=3; n=100; truth=x1*x2; noise=0.5; ridge={}; model={}",
                                              ridge, model)),
                          {});
            const Sample& train = trial.data()->train();
            const Matrix same = ((train.x * train.x.transpose()).array() == 3).cast<double>();
            const Vector means = (same * train.labels()).cwiseQuotient(same.rowwise().sum());
            EXPECT_LT(gap(finished(trial).predict(train.x), means), 1e-9) << model << ", " << ridge;
            EXPECT_EQ(row.metrics[metric::rank] == 8, std::string(ridge) == "0");
        }
    }
}

TEST(Ridge, ASpectrumThatFadesIntoRoundingAsksForARidgeThatWorks) {
    const std::string text = "model=kernel; d=3; n=300; truth=u; noise=0.1; test_points=50";
    const Row row = row_of(text);
    EXPECT_EQ(row.status, Status::failed);
    ASSERT_TRUE(mentions(row.message, "needs a ridge of at least "));
    EXPECT_EQ(row_of(text + "; ridge=" + row.message.substr(row.message.rfind(' '))).status, Status::ok);
    EXPECT_EQ(row_of(text + "; ridge=best").status, Status::ok);
    EXPECT_EQ(row_of(text + "; ridge=[0, 0.1]").metrics[metric::chosen("ridge")], 0.1);
}

TEST(Ridge, AGapInTheSpectrumIsNotTakenForANullSpace) {
    for (const char* given : {"bandwidth=1e4; d=10", "kernel=nngp; activation=square; depth=7; inputs=uniform; d=3"})
        EXPECT_TRUE(mentions(row_of(fmt::format("model=kernel; n=100; {}", given)).message, "needs a ridge")) << given;
    EXPECT_EQ(row_of("model=ntk-infinite; inputs=gaussian; d=1").metrics[metric::rank], 2);
    EXPECT_EQ(row_of("model=ntk-infinite; inputs=boolean; d=3; n=99; activation=sin").metrics[metric::rank], 4);
}

TEST(Ridge, ABasisThatRoundingRuinsIsNotFitted) {
    for (const auto& [given, ruined] :
         {std::pair("inputs=gaussian", true), {"inputs=gaussian; basis=hermite", false}, {"inputs=uniform", false}}) {
        const Row row = row_of(fmt::format("model=polynomial; p=20; {}", given));
        EXPECT_EQ(row.status, ruined ? Status::not_applicable : Status::ok) << given;
    }
}

TEST(Ridge, WhatOverflowsFailsAndSaysSo) {
    const ScratchFile file(made_table(100, 1, 0));
    EXPECT_TRUE(mentions(row_of(file.settings() + "model=polynomial; standardize=off; p=2000").message, "overflows"));
    EXPECT_TRUE(
        mentions(row_of("model=kernel; kernel=ntk; activation=square; depth=20; inputs=gaussian").message, "overflow"));
}

}  // namespace
}  // namespace descent
