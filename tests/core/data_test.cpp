// Learning from a table: splits, scaling and classes, against plain dense answers.
#include <fmt/format.h>
#include <Eigen/SVD>

#include <set>

#include "core/math/simd/simd.hpp"
#include "core/tasks/data/data_task.hpp"
#include "core/tasks/data/encoding.hpp"
#include "tests/core/support.hpp"

namespace descent {
namespace {

Matrix training_inputs(const std::string& settings) {
    return RunData(spec_of(settings + "; n=100").problem(), 1, 0).train().x;
}

TEST(Data, EachRunSplitsTheRowsItsOwnWayAndSmallerSamplesArePrefixes) {
    const ScratchFile file(made_table(103, 3, 0));
    std::vector<int> held_out(103);
    for (int run = 0; run < 400; ++run) {
        const RunData data(spec_of(file.settings() + "n=70").problem(), 1, run);
        std::set<Index> rows;
        for (const Sample& part : {data.train(), data.validation(), data.test()})
            rows.insert(part.rows.begin(), part.rows.end());
        ASSERT_EQ(rows.size(), 103);
        ASSERT_EQ(data.test().rows.size(), 20);
        for (const Index row : data.test().rows) ++held_out.at(row);
        const RunData fewer(spec_of(file.settings() + "n=9").problem(), 1, run);
        EXPECT_TRUE(std::ranges::equal(fewer.train().rows, std::span(data.train().rows).first(9)));
        EXPECT_EQ(fewer.test().rows, data.test().rows);
    }
    for (const int count : held_out) EXPECT_NEAR(count, 400 * 20 / 103.0, 32);
    EXPECT_TRUE(mentions(row_of(file.settings() + "n=84").message, "83 rows to train on"));
}

TEST(Data, InputsAreScaledAsAsked) {
    const ScratchFile file(made_table(125, 4, 0));
    const Matrix raw = training_inputs(file.settings() + "standardize=off");
    const Matrix centred = raw.rowwise() - raw.colwise().mean();
    EXPECT_GT(raw.mean(), 1);
    EXPECT_LT(gap(training_inputs(file.settings()), 10 * centred.colwise().normalized()), 1e-13);
    const Matrix together = training_inputs(file.settings() + "standardize=together");
    EXPECT_LT(gap(together, 20 * centred.normalized()), 1e-13);

    const Eigen::JacobiSVD<Matrix> parts(together, Eigen::ComputeThinV);
    const Matrix expected = std::sqrt(200.0) * (together * parts.matrixV().leftCols(2)).normalized();
    EXPECT_LT(
        gap(training_inputs(file.settings() + "standardize=together; components=2").cwiseAbs(), expected.cwiseAbs()),
        1e-12);
    EXPECT_TRUE(mentions(row_of(file.settings() + "components=5").message, "only 4 inputs"));
}

TEST(Data, ClassesAreFittedAsCentredIndicatorsAndTheLargestWins) {
    for (const int classes : {2, 4}) {
        const ScratchFile file(made_table(200, 30, classes));
        for (const int n : {20, 90}) {
            const FitSpec spec = spec_of(file.settings() + fmt::format("model=linear; p=30; n={}", n));
            const RunData data(spec.problem(), 1, 0);
            const std::vector<double>& labels = files_of(*spec.problem().task)->dataset()->targets().values;
            Matrix indicators = Matrix::Zero(200, classes);
            for (Index row = 0; row < 200; ++row) indicators(row, static_cast<Index>(labels[row])) = 1;
            const Eigen::RowVectorXd shares = indicators(data.train().rows, Eigen::indexing::all).colwise().mean();
            const Matrix centred = indicators.rowwise() - shares;
            Matrix outputs(40, classes);
            for (Index k = 0; k < classes; ++k)
                outputs.col(k) = data.test().x * dense_least_norm(data.train().x, centred(data.train().rows, k));
            double wrong = 0;
            for (Index row = 0; row < 40; ++row) {
                Index largest = 0;
                (outputs.row(row) + shares).maxCoeff(&largest);
                wrong += 1 - indicators(data.test().rows[row], largest);
            }
            const Row row = Trial(1, 0).fit(spec, {});
            EXPECT_NEAR(row.metrics[metric::test_mse],
                        (outputs - centred(data.test().rows, Eigen::indexing::all)).squaredNorm() / 40, 1e-9);
            EXPECT_EQ(row.metrics[metric::test_error], wrong / 40);
            EXPECT_EQ(row.metrics[metric::train_error] == 0, n == 20);
            EXPECT_NEAR(spec.problem().task->null_risk(),
                        (indicators.rowwise() - indicators.colwise().mean()).squaredNorm() / 200, 1e-14);
        }
        const Row single = row_of(file.settings() + "model=network; steps=3");
        EXPECT_TRUE(classes == 2 ? single.status == Status::ok
                                 : mentions(single.message, "can tell only two classes apart"));
    }
}

TEST(Data, WideInputsGiveTheDenseFitAtEveryWidthOfASweep) {
    const ScratchFile file(made_table(150, 30, 3));
    Trial trial(1, 0);
    for (const int p : {5, 65, 70, 200}) {
        const FitSpec spec = spec_of(file.settings() + fmt::format("model=random-fourier; n=50; p={}", p));
        EXPECT_TRUE(same_bits(trial.fit(spec, {work::internals}).reduced_to({}), Trial(1, 0).fit(spec, {})));
        const Matrix neurons = finished(trial).internals.arrays.at("neurons").values;
        const auto features = [&](const Points& x) -> Matrix {
            return ((x * neurons.rightCols(30).transpose() / std::sqrt(30.0)).rowwise() + neurons.col(0).transpose())
                .array()
                .cos();
        };
        const RunData& data = *trial.data();
        const Vector weights = dense_least_norm(features(data.train().x), data.train().truth.tail(50));
        EXPECT_LT(gap(finished(trial).test.tail(30), features(data.test().x) * weights), 1e-8) << p;
    }
}

TEST(Data, SinglePrecisionIsUsedOnlyWhereItChangesLittle) {
    const ScratchFile file(made_table(3000, 100, 3));
    bool rounded = false;
    for (const char* given : {"bandwidth=1", "bandwidth=300", "bandwidth=0.001", "model=random-features"}) {
        Trial trial(1, 0);
        trial.fit(spec_of(file.settings() + "model=random-fourier; n=200; p=300; " + given), {});
        const Matrix all = finished(trial).test.reshaped(600, 3);
        // So few rows are always done in double precision.
        const double off =
            gap(all.bottomRows(99).reshaped(), finished(trial).predict(trial.data()->test().x.bottomRows(99)));
        EXPECT_LT(off, 4e-6) << given;
        rounded = rounded || off > 1e-9;
    }
    EXPECT_TRUE(rounded);
}

TEST(Data, ManyFeaturesOfLongInputsGiveTheDenseFitToSixDigits) {
    const ScratchFile file(made_table(200, 100, 3));
    for (const double bandwidth : {1.0, 300.0, 0.001}) {
        Trial trial(1, 0);
        for (const int p : {200, 300, 900}) {
            const FitSpec spec =
                spec_of(file.settings() + fmt::format("model=random-fourier; n=60; p={}; bandwidth={}", p, bandwidth));
            EXPECT_TRUE(same_bits(trial.fit(spec, {work::internals}).reduced_to({}), Trial(1, 0).fit(spec, {})));
        }
        const Matrix neurons = finished(trial).internals.arrays.at("neurons").values;
        const auto features = [&](const Points& x) -> Matrix {
            return ((x * neurons.rightCols(100).transpose() / (10 * bandwidth)).rowwise() + neurons.col(0).transpose())
                .array()
                .cos();
        };
        const RunData& data = *trial.data();
        const Vector weights = dense_least_norm(features(data.train().x), data.train().truth.tail(60));
        const double off = gap(finished(trial).test.tail(40), features(data.test().x) * weights);
        EXPECT_LT(off, bandwidth == 1 ? 1e-6 : 1e-8) << bandwidth;
        EXPECT_TRUE(bandwidth != 1 || off > 1e-9);
    }
}

TEST(Data, LabelNoiseGivesThatShareOfTrainingRowsAnotherClass) {
    const ScratchFile file(made_table(5000, 2, 3));
    const FitSpec spec = spec_of(file.settings() + "n=4000; label_noise=0.3");
    const RunData data(spec.problem(), 1, 0);
    const Targets& targets = files_of(*spec.problem().task)->dataset()->targets();
    const std::vector<double> given = data.values_of(data.train().labels());
    std::array<double, 3> moved{};
    for (std::size_t k = 0; k < given.size(); ++k)
        ++moved.at(static_cast<std::size_t>(3 + given[k] - targets.values[data.train().rows[k]]) % 3);
    EXPECT_NEAR(moved[1] / 4000, 0.15, 0.02);
    EXPECT_NEAR(moved[2] / 4000, 0.15, 0.02);
    EXPECT_TRUE(data.test().noise.isZero(0));
    const ScratchFile numbers(made_table(100, 2, 0));
    EXPECT_TRUE(mentions(row_of(numbers.settings() + "label_noise=0.1").message, "needs classes"));
}

TEST(Data, RepeatedRowsGetTheLeastNormFit) {
    const Matrix x = gaussian_matrix(25, 6, 5);
    std::string text;
    for (int row = 0; row < 75; ++row) {
        for (const double value : x.row(row % 25)) text += fmt::format("{},", value);
        text += fmt::format("{}\n", x(row % 25, 0) + 0.1 * (row % 7));
    }
    const ScratchFile file(text);
    for (const char* model : {"kernel", "kernel; kernel=laplace", "kernel; kernel=ntk; depth=2", "ntk-infinite"}) {
        const FitSpec spec = spec_of(file.settings() + "n=60; model=" + model);
        Trial trial(1, 0);
        ASSERT_EQ(trial.fit(spec, {}).message, "") << model;
        const RunData& data = *trial.data();
        const Kernel kernel = spec.learner().kernel.value();
        const Points train = data.embedded(data.train().x, false);
        const Vector dual = dense_least_norm(kernel.block(train, train), data.train().truth, 0, 1e-7);
        EXPECT_LT(gap(finished(trial).test, kernel.block(data.embedded(data.test().x, false), train) * dual), 1e-5)
            << model;
    }
}

TEST(Data, ThePredictionFollowsTheRuns) {
    for (const int classes : {0, 3}) {
        const ScratchFile file(made_table(1000, 20, classes));
        for (const char* model : {"linear; p=12", "random-features; p=30", "random-fourier; p=600", "kernel"}) {
            const std::string text = file.settings() + "n=100; model=" + model;
            double mean = 0;
            for (int run = 0; run < 20; ++run) mean += row_of(text, run).metrics[metric::test_mse] / 20;
            EXPECT_NEAR(predicted(text) / mean, 1, 0.15) << text;
        }
    }
}

TEST(Data, TheVectorCosineAgreesWithThePlainOne) {
    for (const double frequency : {0.01, 1.0, 300.0, 1e9}) {
        const Vector given = gaussian_matrix(1003, 1, 4);
        Vector found = given;
        simd::waves(found.data(), found.size(), frequency, 0.7, 2);
        EXPECT_LT((found.array() - 2 * (given.array() * frequency + 0.7).cos()).abs().maxCoeff(),
                  1e-14 * (1 + frequency));
    }
}

}  // namespace
}  // namespace descent
