// The network with two trained layers, batches, and scaled labels.
#include <fmt/format.h>
#include <Eigen/SVD>

#include <set>

#include "core/learning/minimisers/optimiser.hpp"
#include "core/learning/models/network/layer_gradient.hpp"
#include "core/learning/models/network/layers.hpp"
#include "core/learning/models/network/sample_descent.hpp"
#include "core/tasks/formula/ground_truth.hpp"
#include "tests/core/support.hpp"
#include "tests/core/targets.hpp"

namespace descent {
namespace {

const std::string both_layers =
    "model=two-layer; inputs=gaussian; d=6; truth=x2*x4+x2; bias=true; n=40; p=20; steps=30; ";
const std::string one_direction =
    "model=single-index; inputs=gaussian; d=6; truth=tanh(u); n=40; p=20; steps=60; warmup=20; ";

Vector predictions_of(const std::string& text) {
    Trial trial(1, 0);
    trial.fit(spec_of(text), {});
    return finished(trial).test;
}

TEST(TwoLayer, GradientsMatchFiniteDifferences) {
    for (const Activation& activation : activations()) {
        for (const Index outputs : {1, 3}) {
            const Batch batch{gaussian_matrix(600, 3, 1) / 2, gaussian_matrix(600, outputs, 2)};
            Layers layers{gaussian_matrix(5, 3, 3), gaussian_matrix(5, outputs, 4)};
            BatchGradient pass(activation, losses().front(), true, {});
            const auto loss = [&] {
                Matrix hidden = batch.x * layers.neurons.transpose();
                activation.values(hidden);
                return (0.3 * hidden * layers.top - batch.y).squaredNorm() / 600;
            };
            Layers gradient;
            EXPECT_NEAR(pass(layers, batch, 0.3, gradient), loss(), 1e-12);
            const auto check = [&](auto& weights, const auto& slopes) {
                for (Index k = 0; k < weights.size(); ++k) {
                    const double kept = std::exchange(weights(k), weights(k) + 1e-7);
                    const double above = loss();
                    weights(k) = kept - 1e-7;
                    EXPECT_NEAR(2 * 0.3 * slopes(k), (above - loss()) / 2e-7, 1e-6) << activation.key;
                    weights(k) = kept;
                }
            };
            check(layers.neurons, gradient.neurons);
            check(layers.top, gradient.top);
        }
    }
}

TEST_P(Kernels, EveryWayToALargeBatchsGradientIsThePlainOne) {
    const Layers layers{gaussian_matrix(100, 21, 3) / 4, gaussian_matrix(100, 1, 4)};
    const Points x = gaussian_matrix(601, 21, 1);
    for (const Activation& activation : activations()) {
        Matrix hidden = x * layers.neurons.transpose();
        Matrix slopes = hidden;
        activation.values(hidden);
        activation.slopes(slopes);
        // Residuals that single precision can resolve, and those that it cannot.
        for (const auto& [size, tolerance] : {std::pair{1.0, 1e-5}, {1e-6, 1e-7}}) {
            const Vector residuals = size * gaussian_matrix(601, 1, 2);
            const Batch batch{x, 0.3 * hidden * layers.top - residuals};
            Layers found;
            EXPECT_NEAR(BatchGradient(activation, losses().front(), true, {})(layers, batch, 0.3, found),
                        mean_square(residuals), tolerance * size * size);
            EXPECT_LT(gap(found.top, hidden.transpose() * residuals / 601), tolerance) << activation.key;
            EXPECT_LT(gap(found.neurons,
                          layers.top.col(0).asDiagonal() * (slopes.transpose() * residuals.asDiagonal() * x) / 601),
                      tolerance)
                << activation.key;
        }
    }
}

TEST_P(Kernels, StepsOnSingleSamplesAreThePlainOnes) {
    const FitSpec spec = spec_of(both_layers + "noise=0.1");
    const RunData data(spec.problem(), 1, 0);
    const auto prepare = [](const Sample& sample) { return Batch{sample.x, sample.labels()}; };
    // The longest passes into single precision.
    for (const auto& [key, kept, steps, tolerance] :
         {std::tuple{"relu", 0.999, 90, 1e-13}, {"tanh", 1.0, 90, 1e-13}, {"relu", 1.0, 8500, 1e-5}}) {
        const Activation& activation = activation_named(key);
        Layers found{gaussian_matrix(35, 6, 1), gaussian_matrix(35, 1, 2)};
        Layers plain = found;
        Batches batches(data, {.batch = 1}, prepare);
        SampleDescent descent(activation);
        for (int step = 0; step < steps;) step += descent.advance(found, batches, {0.03, 0.01, kept, 1e9}, step, steps);
        BatchGradient gradient_of(activation, losses().front(), false, {});
        Layers gradient;
        for (int step = 0; step < steps; ++step) {
            gradient_of(plain, batches.at(step), 0.03, gradient);
            plain = {kept * plain.neurons - 0.01 * gradient.neurons, kept * plain.top - 0.01 * gradient.top};
        }
        EXPECT_LT(gap(found.neurons, plain.neurons), tolerance) << key << steps;
        EXPECT_LT(gap(found.top, plain.top), tolerance) << key << steps;
    }
}

TEST(TwoLayer, FollowsPlainTrainingWithEachOptimiserAndWeightDecay) {
    for (const Optimiser& optimiser : optimisers()) {
        Trial trial(1, 0);
        trial.fit(
            spec_of(both_layers +
                    "activation=tanh; richness=2; step_size=0.02; weight_decay=0.5; scale_labels=false; optimizer=" +
                    optimiser.key),
            {work::internals});
        const auto& arrays = finished(trial).internals.arrays;
        const Points x = trial.data()->embedded(trial.data()->train().x, true);
        Matrix weights = arrays.at("neurons").values;  // The top weights, and then the neurons.
        const auto hidden = [&]() -> Matrix { return (x * weights.rightCols(7).transpose()).array().tanh(); };
        const Vector at_start = hidden() * weights.col(0) / 40;
        const UpdateRule rule = optimiser.start(weights.size(), 0);
        for (int step = 0; step < 30; ++step) {
            const Vector residuals = (hidden() * weights.col(0) / 40 - at_start - trial.data()->train().labels()) / 40;
            const Matrix slopes = 1 - hidden().array().square();
            Matrix gradient =
                side_by_side({hidden().transpose() * residuals,
                              weights.col(0).asDiagonal() * slopes.transpose() * residuals.asDiagonal() * x}) /
                40;
            rule({weights.data(), gradient.data(), weights.size(), 0.99, 0.02 * (optimiser.adaptive ? 1 : 2 * 2 * 20)});
        }
        EXPECT_LT(gap(arrays.at("trained").values, weights), 1e-10) << optimiser.key;
    }
}

TEST(TwoLayer, AFirstBatchWithoutLossIsNoReasonToCallItDiverged) {
    for (int run = 0; run < 8; ++run)
        EXPECT_EQ(row_of(both_layers + "truth=relu(u-0.5); batch=1", run).status, Status::ok) << run;
}

TEST(TwoLayer, ItsTrainingErrorOnlineIsThatOfTheNextSample) {
    const Row row = row_of(both_layers + "online=true; noise=0.5");
    EXPECT_NEAR(row.metrics[metric::train_mse], row.metrics[metric::test_mse] + 0.25, 1e-12);
}

TEST(TwoLayer, AdamFollowsItsFormula) {
    const UpdateRule adam = part_named<Optimiser>(optimisers(), "adam", "optimizer").start(2, 0);
    double mean = 0;
    double square = 0;
    int step = 0;
    for (const double slope : {3.0, -1.0, 1e-9, 0.5}) {
        const Eigen::ArrayXd gradient{{slope, -slope}};
        Eigen::ArrayXd direction(Eigen::ArrayXd::Zero(2));
        adam({direction.data(), gradient.data(), 2, 0, -1});
        mean = 0.9 * mean + 0.1 * slope;
        square = 0.999 * square + 0.001 * slope * slope;
        ++step;
        const double expected =
            mean / (1 - std::pow(0.9, step)) / (std::sqrt(square / (1 - std::pow(0.999, step))) + 1e-8);
        EXPECT_NEAR(direction[0], expected, 1e-12);
        EXPECT_NEAR(direction[1], -expected, 1e-12);
    }
    // Its first step moves each of the 20·8 weights by the step size.
    EXPECT_NEAR(
        row_of(both_layers + "optimizer=adam; activation=tanh; steps=1; step_size=0.03").metrics[metric::weight_norm],
        0.03 * std::sqrt(160.0), 1e-3);
}

TEST(TwoLayer, TendsToItsKernelAsItGetsLazyAndWide) {
    for (const char* activation : {"relu", "erf"}) {
        const std::string text =
            both_layers + fmt::format("n=8; test_points=200; steps=600; activation={}; ", activation);
        const Vector kernel = predictions_of(text + "model=kernel; kernel=ntk");
        const double near = gap(predictions_of(text + "richness=0.001; p=4000"), kernel);
        EXPECT_LT(near, 0.06) << activation;
        EXPECT_GT(gap(predictions_of(text + "richness=0.001; p=40"), kernel), 2 * near);
        EXPECT_GT(gap(predictions_of(text + "richness=5; p=1000"), kernel), 2 * near);
    }
}

TEST(TwoLayer, TheAutomaticStepIsStableAlongTheWholeSlider) {
    const auto [least, most] = setting_named("richness").usual;
    for (const Activation& activation : activations()) {
        for (const double richness : {least, 1.0, most}) {
            for (const char* given : {"", "d=1; truth=u^3; p=2", "inputs=sphere; d=2; truth=30*sin(2*theta)", "batch=1",
                                      "online=true; batch=8", "optimizer=adam", "weight_decay=0.001; richness=1"}) {
                const std::string text = both_layers + fmt::format("test_points=9; activation={}; richness={}; {};",
                                                                   activation.key, richness, given);
                const Row row = row_of(text + "steps=300");
                ASSERT_EQ(row.message, "") << text;
                EXPECT_LT(row.metrics[metric::train_mse], 1.05 * row_of(text + "steps=0").metrics[metric::train_mse])
                    << text;
            }
        }
    }
}

TEST(TwoLayer, ADivergedRunSaysWhatToDo) {
    const Row row = row_of(both_layers + "step_size=5; richness=50");
    EXPECT_EQ(row.status, Status::diverged);
    EXPECT_TRUE(mentions(row.message, "smaller step_size or richness"));
    EXPECT_EQ(row_of(both_layers + "step_size=5; richness=50; batch=1").status, Status::diverged);
}

TEST(TwoLayer, CorrelationsAreTheCosinesToTheNamedCoordinates) {
    Trial trial(1, 0);
    const Row row = trial.fit(spec_of(both_layers), {work::internals});
    const Matrix trained = finished(trial).internals.arrays.at("trained").values;
    const Eigen::JacobiSVD<Matrix> parts(trained.col(0).asDiagonal() * trained.middleCols(1, 6), Eigen::ComputeThinV);
    const Matrix overlaps = parts.matrixV()(std::array{1, 3}, std::array{0, 1});
    EXPECT_NEAR(row.metrics[metric::correlation], dense_singular_values(overlaps).minCoeff(), 1e-10);
    for (const int k : {0, 1}) EXPECT_NEAR(row.metrics[metric::correlation_of(k)], overlaps.row(k).norm(), 1e-10);
    EXPECT_TRUE(std::isnan(row.metrics[metric::correlation_of(2)]));
    EXPECT_NEAR(row_of(both_layers + "p=1").metrics[metric::correlation], 0, 1e-15);

    for (const auto& [given, reason] : {std::pair("truth=2", "depends on no input"),
                                        {"truth=sum(xk^2)", "along all directions"},
                                        {"d=2; truth=x1*x2", "along all directions"}}) {
        const FitSpec spec = spec_of(both_layers + given);
        EXPECT_TRUE(std::isnan(row_of(both_layers + given).metrics[metric::correlation]));
        EXPECT_TRUE(mentions(spec.learner().warnings(spec.problem()).at(0).text, reason));
    }
}

TEST(Batches, EachPassSeesEverySampleOnceAndFreshOnesNeverRepeat) {
    for (const bool online : {false, true}) {
        const FitSpec spec = spec_of(both_layers + "noise=0.5");
        const RunData data(spec.problem(), 1, 0);
        Batches batches(data, {3, online}, [](const Sample& sample) { return Batch{sample.x, sample.labels()}; });
        std::vector<double> seen;
        double noise = 0;
        for (int step = 0; step < 2000; ++step) {
            const Batch& batch = batches.at(step);
            for (Index k = 0; k < 3; ++k) seen.push_back(batch.x(k, 0));
            noise += mean_square(batch.y - (*spec.problem().truth())(batch.x)) / 2000;
        }
        EXPECT_NEAR(noise, 0.25, online ? 0.02 : 0.15);
        EXPECT_EQ(std::set(seen.begin(), seen.end()).size(), online ? 6000 : 40);
        EXPECT_EQ(std::set(seen.begin() + 40, seen.begin() + 80).size(), 40);
        EXPECT_FALSE(std::equal(seen.begin(), seen.begin() + 40, seen.begin() + 40));
        EXPECT_EQ(batches.at(13).x(1, 0), seen[40]);
    }
}

TEST(Batches, OneOfAllSamplesIsFullDescentAndOnlineIgnoresN) {
    for (const std::string& model : {both_layers, one_direction}) {
        EXPECT_TRUE(same_bits(row_of(model + "batch=40"), row_of(model)));
        EXPECT_GT(gap(predictions_of(model + "batch=39"), predictions_of(model)), 1e-6);
        EXPECT_EQ(spec_of(model + "online=true; n=7").signature(), spec_of(model + "online=true").signature());
        EXPECT_EQ(spec_of(model + "online=true; steps=1e9").memory(),
                  spec_of(model + "online=true; steps=1e5").memory());
    }
}

TEST(Batches, AStepOfTheSingleIndexNetworkFollowsItsBatchsGradient) {
    const FitSpec spec =
        spec_of(one_direction + "scale_labels=false; known_link=true; online=true; batch=2; steps=50; step_size=0.05");
    Trial trial(1, 0);
    trial.fit(spec, {work::internals});
    const Matrix ends = finished(trial).internals.arrays.at("direction").values;
    Batches batches(*trial.data(), {2, true}, [](const Sample& sample) { return Batch{sample.x, sample.labels()}; });
    Vector direction = ends.col(0);
    for (int step = 0; step < 50; ++step) {
        const Batch& batch = batches.at(step);
        const Eigen::ArrayXd link = (batch.x * direction).array().tanh();
        const Vector gradient = batch.x.transpose() * ((link - batch.y.array()) * (1 - link.square())).matrix();
        direction = (direction - 0.05 * (gradient - gradient.dot(direction) * direction)).normalized();
    }
    EXPECT_LT(gap(ends.col(1), direction), 2e-3);
}

TEST(ScaledLabels, MakeEveryTrainedModelIndifferentToTheLabelsSize) {
    for (const std::string& model : {both_layers, both_layers + "online=true; optimizer=adam",
                                     both_layers + "model=network", one_direction + "train_biases=true",
                                     one_direction + "known_link=true; batch=4", one_direction + "population=true"}) {
        const std::string text = model + "; scale_labels=true; ";
        EXPECT_LT(gap(predictions_of(text + "truth=1024*tanh(u); noise=256"),
                      1024 * predictions_of(text + "truth=tanh(u); noise=0.25")),
                  1e-6)
            << model;
    }
    // Labels of mean square 1 stay as they are.
    for (const std::string& model : {both_layers, one_direction})
        EXPECT_EQ(gap(predictions_of(model + "truth=sign(u); scale_labels=true"),
                      predictions_of(model + "truth=sign(u); scale_labels=false")),
                  0);
}

}  // namespace
}  // namespace descent
