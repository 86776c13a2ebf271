// The tasks with classes, training on them, and their metrics.
#include <fmt/format.h>
#include <complex>
#include "core/learning/fit.hpp"
#include "core/learning/losses/loss.hpp"
#include "core/math/special_functions.hpp"
#include "core/run/trial.hpp"
#include "tests/core/support.hpp"

namespace descent {
namespace {

RunData drawn_for(const std::string& text) {
    return {spec_of(text).problem(), 1, 0};
}

double wrong_labels_in(const RunData& data) {
    return data.share_misclassified(data.train().labels(), data.train().truth);
}

TEST(Classes, AFormulaLabelsByItsSignAfterTheNoise) {
    const RunData data = drawn_for("inputs=gaussian; task=classes; truth=u-0.5; noise=0.4; n=20000");
    const RunData numbers = drawn_for("inputs=gaussian; truth=u-0.5; noise=0.4; n=20000");
    EXPECT_EQ(data.train().labels(), numbers.train().labels().cwiseSign());
    EXPECT_EQ(data.test().truth, numbers.test().truth.cwiseSign());
    EXPECT_NEAR(data.problem().task->commonest_share(), 1 - normal_tail(0.5), 0.003);
    EXPECT_EQ(drawn_for("task=classes; truth=u>0").test().truth, drawn_for("task=classes; truth=u").test().truth);
    EXPECT_TRUE(mentions(spec_of("task=classes; truth=u^2").problem().task->why_tests_mislead(), "only one class"));
}

TEST(Classes, LabelNoiseChangesItsShareOfTheTrainingLabelsOnly) {
    for (const std::string task :
         {"task=classes; truth=u", "inputs=mixture", "inputs=rings", "inputs=modular; modulus=67"}) {
        const RunData data = drawn_for(task + "; n=4000; label_noise=0.3");
        EXPECT_NEAR(wrong_labels_in(data), 0.3, 0.025) << task;
        EXPECT_EQ(data.test().labels(), drawn_for(task + "; n=4000").test().labels());
        EXPECT_EQ(wrong_labels_in(drawn_for(task + "; label_noise=1")), 1);
    }
    const RunData data = drawn_for("inputs=moons; n=4096; label_noise=0.5");
    EXPECT_NEAR(data.validation().noise.cwiseAbs().dot(data.train().noise.cwiseAbs()) / 4 / 4096, 0.25, 0.03);
}

TEST(Classes, TheShapesLieOnTheirArms) {
    const auto misses = [](const std::string& shape, const auto& miss) {
        const Sample sample = drawn_for("scatter=0; n=200; inputs=" + shape).train();
        double largest = 0;
        for (Index k = 0; k < 200; ++k)
            largest = std::max(largest, std::abs(miss(std::complex(sample.x(k, 0), sample.x(k, 1)), sample.truth[k])));
        return largest;
    };
    EXPECT_LT(misses("rings", [](auto z, double y) { return std::abs(z) - (y > 0 ? 0.5 : 1); }), 1e-12);
    EXPECT_LT(misses("moons", [](auto z, double y) { return std::abs(y * z + std::complex(0.5, 0.25)) - 1; }), 1e-12);
    EXPECT_LT(misses("spirals",
                     [](auto z, double y) {
                         return y * z - std::polar(std::abs(z), 4 * std::numbers::pi * (std::abs(z) - 0.1) / 0.9);
                     }),
              1e-12);
}

TEST(Classes, TheBayesErrorIsWhatTheBestRuleGetsWrong) {
    const RunData clouds = drawn_for("inputs=mixture; d=3; separation=1; test_points=100000");
    EXPECT_NEAR(clouds.share_misclassified(clouds.test().x.col(0), clouds.test().truth),
                clouds.problem().task->least_error(), 0.003);
    // The density of a ring is a Bessel function of the radius.
    const RunData rings = drawn_for("inputs=rings; scatter=0.25; test_points=100000");
    const Vector inner_leads = rings.test().x.rowwise().norm().unaryExpr([](double r) {
        const auto density = [&](double radius) {
            double sum = 0;
            for (int k = 0; k < 32; ++k) sum += std::exp(16 * radius * r * std::cos(0.0625 * std::numbers::pi * k));
            return sum * std::exp(-8 * radius * radius);
        };
        return density(0.5) - density(1);
    });
    EXPECT_NEAR(rings.share_misclassified(inner_leads, rings.test().truth), rings.problem().task->least_error(), 0.003);
    EXPECT_EQ(spec_of("inputs=spirals; scatter=0").problem().task->least_error(), 0);
    EXPECT_NEAR(spec_of("inputs=moons; scatter=1000").problem().task->least_error(), 0.5, 0.001);
}

TEST(Classes, ModularArithmeticTestsOnAllOtherPairs) {
    for (const auto& [operation, result] :
         std::map<std::string, int (*)(int, int)>{{"add", [](int a, int b) { return a + b; }},
                                                  {"subtract", [](int a, int b) { return a - b + 7; }},
                                                  {"multiply", [](int a, int b) { return a * b; }}}) {
        for (const std::string tuned : {"", "; ridge=[1, 2]"}) {
            const RunData data =
                drawn_for(fmt::format("inputs=modular; modulus=7; n=30; operation={}{}", operation, tuned));
            std::multiset<std::pair<int, int>> pairs;
            for (const Sample& sample : {data.train(), data.test(), data.validation()}) {
                const std::vector<double> classes =
                    sample.x.rows() > 0 ? data.values_of(sample.truth) : std::vector<double>{};
                for (Index k = 0; k < sample.x.rows(); ++k) {
                    int a = 0;
                    int b = 0;
                    EXPECT_EQ(sample.x.row(k).head(7).maxCoeff(&a) + sample.x.row(k).tail(7).maxCoeff(&b), 2);
                    EXPECT_EQ(classes[k], result(a, b) % 7);
                    pairs.emplace(a, b);
                }
            }
            EXPECT_EQ(data.test().x.rows(), tuned.empty() ? 19 : 10);
            EXPECT_EQ(pairs.size(), 49U);
            EXPECT_EQ(std::set(pairs.begin(), pairs.end()).size(), 49U);
        }
    }
    EXPECT_EQ(spec_of("inputs=modular; modulus=7; operation=multiply").problem().task->commonest_share(), 13.0 / 49);
    EXPECT_TRUE(mentions(row_of("inputs=modular; modulus=7; n=49").message, "only 49 pairs"));
}

TEST(Classes, CoinFlipsCannotBeLearned) {
    for (const char* loss : {"squared", "logistic", "hinge"}) {
        for (const char* ridge : {"0", "best", "[0.001, 1]"}) {
            const Row row = row_of(
                fmt::format("inputs=mixture; separation=0; d=30; n=40; model=linear; loss={}; ridge={}", loss, ridge));
            EXPECT_NEAR(row.metrics[metric::test_error], 0.5, 0.03) << loss << ridge;
        }
    }
}

TEST(Classes, ThePredictedShareIsTheMeanOfTheFits) {
    for (const char* loss : {"squared", "logistic", "hinge"}) {
        for (const char* problem : {"inputs=mixture; d=60; model=linear; n=40; ridge=0",
                                    "inputs=mixture; d=40; model=linear; n=160; ridge=1e-4; label_noise=0.1",
                                    "task=classes; truth=u; d=20; model=random-features; n=100; p=300; ridge=1e-3",
                                    "task=classes; truth=u; d=20; model=linear; p=20; n=100; ridge=10"}) {
            const std::string fit = fmt::format("{}; test_points=500; loss={}", problem, loss);
            double mean = 0;
            for (int run = 0; run < 25; ++run) mean += row_of(fit, run).metrics[metric::test_error] / 25;
            EXPECT_NEAR(predicted(fit), mean, 0.02) << fit;
        }
    }
}

TEST(Classes, ThePredictedShareIsLeftOutWhereItIsFarOff) {
    const std::string fit = "task=classes; truth=u; d=20; model=kernel; n=100; loss=logistic; ";
    EXPECT_GT(predicted(fit), 0);
    for (const char* change :
         {"d=5", "truth=u^3", "truth=sign(u)", "truth=u-0.25", "inputs=gaussian; decay=2", "n=5", "model=ntk; p=3",
          "ridge=1", "ridge=best; n=30", "inputs=moons", "inputs=mixture", "inputs=mixture; model=linear; d=10; n=10"})
        EXPECT_TRUE(std::isnan(predicted(fit + change))) << change;
}

TEST(Classes, DescentEndsAtTheExactFit) {
    for (const char* task : {"inputs=mixture; d=3; model=linear", "inputs=modular; modulus=5; model=kernel"}) {
        for (const auto& [way, tolerance] : {std::pair("loss=logistic; solver=gd; steps=3000", 1e-6),
                                             {"loss=logistic; solver=sgd; steps=200000; step_size=0.001", 0.1},
                                             {"loss=hinge; solver=gd; steps=30000; step_size=0.0005", 0.02}}) {
            const std::string fit = fmt::format("{}; n=20; ridge=0.02; intercept=yes; test_points=50; {}", task, way);
            Trial descent(1, 0);
            Trial exact(1, 0);
            descent.fit(spec_of(fit), {});
            exact.fit(spec_of(fit + "; solver=exact"), {});
            EXPECT_LT(gap(finished(descent).test, finished(exact).test), tolerance) << fit;
        }
    }
}

// One step from the start moves the outputs along the gradient, so the loss falls by the square of the move over the
// step size. The loss itself is measured on the predictions, which is a finite difference of the gradient.
TEST(Classes, ANetworksStepIsItsGradient) {
    for (const char* loss : {"logistic", "hinge"}) {
        for (const auto& [model, scale] : {std::pair("inputs=moons; model=network", 9.0),
                                           {"inputs=moons; model=two-layer; activation=tanh", 1.0},
                                           {"inputs=modular; modulus=4; model=two-layer; activation=tanh", 1.0}}) {
            constexpr double step = 1e-6;
            const std::string fit =
                fmt::format("{}; loss={}; n=9; p=5; intercept=yes; step_size={}; steps=", model, loss, step);
            Trial trial(1, 0);
            const double before = trial.fit(spec_of(fit + "0"), {work::losses}).metrics[metric::train_loss];
            const Metrics after = trial.fit(spec_of(fit + "1"), {work::losses}).metrics;
            const double moved =
                std::pow(after[metric::weight_norm], 2) / (scale > 1 ? 1 : 5) + finished(trial).intercept.squaredNorm();
            EXPECT_NEAR(scale * (before - after[metric::train_loss]) * step / moved, 1, 1e-3) << fit;
        }
    }
}

TEST(Classes, TheLossesAndTheMarginAreThoseOfThePredictions) {
    Trial trial(1, 0);
    const Metrics found =
        trial
            .fit(spec_of("inputs=mixture; d=4; n=30; model=linear; loss=logistic; ridge=0.01; label_noise=0.2"),
                 {work::losses, work::margin})
            .metrics;
    const Vector weights = finished(trial).parameters();
    const auto leads = [&](const Sample& sample) -> Eigen::ArrayXd {
        return sample.labels().cwiseProduct(sample.x * weights);
    };
    const RunData& data = *trial.data();
    EXPECT_NEAR(found[metric::test_loss], (1 + (-leads(data.test())).exp()).log().mean(), 1e-12);
    EXPECT_NEAR(found[metric::train_loss], (1 + (-leads(data.train())).exp()).log().mean(), 1e-12);
    EXPECT_NEAR(found[metric::margin], leads(data.train()).minCoeff() / weights.norm(), 1e-12);
    EXPECT_LT(found[metric::margin], 0);
}

TEST(Classes, OnDataThereIsAnInterceptUnlessNothingIsStandardised) {
    const ScratchFile file(made_table(100, 3, 2));
    for (const auto& [settings, wanted] :
         {std::pair("", 1), {"standardize=off", 0}, {"intercept=no", 0}, {"standardize=off; intercept=yes", 1}}) {
        for (const char* model : {"linear", "kernel", "network", "two-layer"}) {
            Trial trial(1, 0);
            trial.fit(spec_of(fmt::format("{}model={}; loss=logistic; p=2; steps=5; ridge=0.1; {}", file.settings(),
                                          model, settings)),
                      {});
            EXPECT_EQ(finished(trial).intercept.size(), wanted) << model << settings;
        }
    }
    EXPECT_TRUE(mentions(row_of(file.settings() + "loss=hinge; noise=0.1").message, "use label_noise"));
}

}  // namespace
}  // namespace descent
