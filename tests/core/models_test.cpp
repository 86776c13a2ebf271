// Ju et al.'s models against their definitions, written out densely.
#include <fmt/format.h>

#include <numbers>

#include "core/learning/models/model.hpp"
#include "core/run/trial.hpp"
#include "core/settings/setting.hpp"
#include "core/tasks/run_data.hpp"
#include "tests/core/support.hpp"

namespace descent {
namespace {

using std::numbers::pi;
const std::string wavy_problem = "truth=sin(3*u) + x2^2; noise=0.1; test_points=71;";

Matrix embedded(const Points& points, const FitSpec& options) {
    const double d = options.problem().d();
    Matrix x = points;
    if (options.problem().standard_normal()) x /= std::sqrt(d);
    if (!options.learner().bias) return x;
    Matrix out = Matrix::Ones(x.rows(), x.cols() + 1);
    out.leftCols(x.cols()) = std::sqrt(d) * x;
    return out / std::sqrt(d + 1);
}

Matrix ntk_features(const Matrix& x, const Matrix& neurons) {
    Matrix out = Matrix::Zero(x.rows(), neurons.size());
    for (Index i = 0; i < x.rows(); ++i) {
        for (Index j = 0; j < neurons.rows(); ++j) {
            if (x.row(i).dot(neurons.row(j)) > 0) out.block(i, j * x.cols(), 1, x.cols()) = x.row(i);
        }
    }
    return out / std::sqrt(neurons.rows());
}

Matrix relu_features(const Matrix& x, const Matrix& neurons) {
    return (x * neurons.transpose()).cwiseMax(0) / std::sqrt(neurons.rows());
}

/// One fit with all of its extras, and the same model's feature matrix.
struct Fitted {
    explicit Fitted(const std::string& text, int run = 0)
        : options(spec_of(wavy_problem + text)),
          trial(1, run),
          row(trial.fit(options, {work::least_eigenvalue, work::error_parts, work::internals, work::singular_values})),
          fit(finished(trial)),
          train(trial.data()->train()),
          test(trial.data()->test()) {}

    [[nodiscard]] const Matrix& neurons() const { return fit.internals.arrays.at("neurons").values; }

    [[nodiscard]] double number(const char* key) const { return options.values().number(key); }
    [[nodiscard]] Matrix features(const Points& x) const {
        const auto p = static_cast<Index>(number("p"));
        if (options.model().key == "ntk") return ntk_features(embedded(x, options), neurons());
        if (options.model().key == "random-features") return relu_features(embedded(x, options), neurons());
        if (options.model().key == "linear") return x.leftCols(p);
        Matrix out = Matrix::Ones(x.rows(), p);
        for (Index i = 0; i < x.rows(); ++i) {
            for (Index k = 1; k < p; ++k) {
                const double phase = std::ceil(0.5 * static_cast<double>(k)) * std::atan2(x(i, 1), x(i, 0));
                out(i, k) = std::numbers::sqrt2 * (k % 2 == 1 ? std::cos(phase) : std::sin(phase));
            }
        }
        return out;
    }

    FitSpec options;
    Trial trial;
    Row row;
    const Fit& fit;
    const Sample& train;
    const Sample& test;
};

void expect_least_norm(const std::string& text, double tolerance = 1e-6) {
    SCOPED_TRACE(text);
    const Fitted found(text);

    const Matrix train = found.features(found.train.x);
    const Matrix test = found.features(found.test.x);
    const auto solve = [&](const Vector& y) {
        return dense_least_norm(train, y, found.number("ridge") * found.number("n"), found.number("cutoff"));
    };
    const auto expect = [&](const Quantity& metric, double value) {
        EXPECT_NEAR(found.row.metrics[metric], value, 2 * tolerance * value + 1e-13) << metric.key;
    };
    const Vector weights = solve(found.train.labels());
    EXPECT_LT(gap(found.fit.test, test * weights), tolerance);
    EXPECT_LT(gap(found.fit.predict(found.test.x), test * weights), tolerance);
    expect(metric::test_mse, mean_square(test * weights - found.test.truth));
    expect(metric::train_mse, mean_square(train * weights - found.train.labels()));
    expect(metric::weight_norm, weights.norm());
    expect(metric::bias_mse, mean_square(test * solve(found.train.truth) - found.test.truth));
    expect(metric::noise_mse, mean_square(test * solve(found.train.noise)));
    const Vector singular = dense_singular_values(train);
    expect(metric::min_eig, train.cols() < train.rows() ? 0 : std::pow(singular.minCoeff(), 2));
    EXPECT_LT(gap(found.fit.singular_values, singular.head(found.fit.singular_values.size())), 1e-12);
    if (found.number("ridge") == 0)
        expect(metric::rank, static_cast<double>((singular.array() > found.number("cutoff") * singular[0]).count()));
}

TEST(Models, NeuronFeaturesGiveTheDenseLeastNormFit) {
    for (const char* model : {"ntk", "random-features"}) {
        for (const char* size :
             {"d=2; n=1; p=3", "d=2; n=23; p=1", "d=2; n=23; p=7", "d=2; n=23; p=333", "d=3; n=1; p=70",
              "d=3; n=31; p=1", "d=3; n=31; p=9", "d=5; n=31; p=601", "d=50; n=17; p=65"}) {
            for (const char* variant : {"", "bias=true", "inputs=gaussian", "inputs=gaussian; bias=true; ridge=1e-3",
                                        "ridge=1e-5", "cutoff=0.03"}) {
                expect_least_norm(fmt::format("model={}; {}; {}", model, size, variant));
            }
        }
    }
}

TEST(Models, AWideNtkKeepsSixDigitsInSinglePrecision) {
    expect_least_norm("d=10; n=40; p=2100; noise=0.1");
    expect_least_norm("n=40; p=1000; bias=true; noise=1");
}

TEST(Models, FourierAndLinearGiveTheDenseLeastNormFit) {
    for (const char* variant : {"", "ridge=1e-3", "cutoff=0.3", "n=1"}) {
        for (const int p : {1, 2, 12, 21, 22, 23, 64, 129, 1500})
            expect_least_norm(fmt::format("model=fourier; n=21; p={}; {}", p, variant));
        for (const int p : {1, 20, 21, 22, 50}) {
            for (const char* law : {"sphere", "gaussian"}) {
                expect_least_norm(fmt::format("model=linear; inputs={}; d=50; n=21; p={}; {}", law, p, variant));
            }
        }
    }
}

TEST(Models, IllConditionedFitsAreNotThoseOfTheGramMatrix) {
    expect_least_norm("model=fourier; n=50; p=51", 1e-4);
    expect_least_norm("model=ntk; n=120; p=500", 1e-5);
}

TEST(Models, ATinyRidgeOnDeficientFeaturesKeepsTheWeightNorm) {
    for (const char* text :
         {"model=ntk; n=40; p=60", "model=random-features; n=40; p=45", "model=fourier; n=40; p=41"}) {
        expect_least_norm(fmt::format("ridge=1e-9; {}", text), 1e-5);
    }
}

TEST(Models, LeastL1InterpolatesWithTheLeastNorm) {
    for (const char* text :
         {"model=fourier; p=12", "model=fourier; p=300", "model=linear; inputs=gaussian; d=40; p=33"}) {
        SCOPED_TRACE(text);
        const Fitted found(fmt::format("norm=l1; n=11; test_points=320; {}", text));
        const Vector weights = dense_least_norm(found.features(found.test.x), found.fit.test);
        const Matrix train = found.features(found.train.x);
        EXPECT_LT(gap(train * weights, found.train.labels()), 1e-9);
        ASSERT_EQ((weights.array().abs() > 1e-8).count(), 11);
        Matrix support(11, 11);
        for (Index k = 0, row = 0; k < weights.size(); ++k) {
            if (std::abs(weights[k]) > 1e-8)
                support.row(row++) = std::copysign(1.0, weights[k]) * train.col(k).transpose();
        }
        EXPECT_LT((train.transpose() * dense_least_norm(support, Vector::Ones(11))).cwiseAbs().maxCoeff(), 1 + 1e-6);
    }
    EXPECT_TRUE(same_bits(row_of("model=fourier; p=9; norm=l1"), row_of("model=fourier; p=9")));
}

TEST(Models, LeastL1SolvesEveryRunAroundTheThreshold) {
    for (const int p : {51, 52, 55, 63, 100, 401}) {
        for (int run = 0; run < 9; ++run) {
            const Row row = row_of(fmt::format("{} model=fourier; norm=l1; p={}", wavy_problem, p), run);
            EXPECT_EQ(row.status, Status::ok) << row.message << ", p = " << p << ", run " << run;
            EXPECT_LT(row.metrics[metric::train_mse], 1e-3) << "p = " << p << ", run " << run;
        }
    }
}

Matrix limit_kernel(const Matrix& a, const Matrix& b) {
    Matrix out = a * b.transpose();
    for (Index i = 0; i < a.rows(); ++i) {
        for (Index k = 0; k < b.rows(); ++k) {
            const Vector first = a.row(i).normalized();
            const Vector second = b.row(k).normalized();
            out(i, k) *= 0.5 - std::atan2((first - second).norm(), (first + second).norm()) / pi;
        }
    }
    return out;
}

TEST(Models, TheInfiniteNtkIsKernelRegression) {
    for (const char* text :
         {"n=1", "n=67", "d=50; n=67", "n=30; bias=true", "inputs=gaussian; d=3; n=30; bias=true; ridge=0.01"}) {
        SCOPED_TRACE(text);
        const Fitted found(fmt::format("model=ntk-infinite; {}", text));
        const Matrix x = embedded(found.train.x, found.options);
        Matrix gram = limit_kernel(x, x);
        EXPECT_NEAR(found.row.metrics[metric::min_eig] / dense_singular_values(gram).minCoeff(), 1, 1e-6);
        gram.diagonal().array() += found.number("ridge") * found.number("n");
        EXPECT_LT(gap(found.fit.test, limit_kernel(embedded(found.test.x, found.options), x) *
                                          dense_least_norm(gram, found.train.labels())),
                  1e-8);
    }
}

TEST(Models, AWideNtkIsNearItsLimit) {
    for (const std::string text : {"d=2; n=10;", "d=4; n=20; bias=true;"}) {
        EXPECT_LT(gap(Fitted(text + "p=100000").fit.test, Fitted(text + "model=ntk-infinite").fit.test), 0.01) << text;
    }
}

TEST(Models, TheNetworkFollowsPlainDescent) {
    for (const char* text : {"n=1; p=3", "n=23; p=1", "n=23; p=131", "n=23; p=131; step_size=0.05; inputs=gaussian",
                             "n=9; p=400; step_size=paper", "n=70; p=67; bias=true", "d=3; n=1; p=5",
                             "d=50; n=17; p=65; inputs=gaussian"}) {
        SCOPED_TRACE(text);
        const Fitted found(fmt::format("model=network; scale_labels=false; steps=120; {}", text));
        const Matrix x = embedded(found.train.x, found.options);
        const Vector signs = found.neurons().col(0);
        const Matrix start = found.neurons().rightCols(x.cols());
        const double step = found.fit.step_size.value_or(NAN);
        const double root = std::sqrt(found.number("p"));
        const std::string rule = value_text(found.options.values()["step_size"]);
        const double automatic = std::pow(dense_singular_values(ntk_features(x, start))[0], -2);
        if (std::isfinite(automatic)) {
            EXPECT_NEAR(step, rule == "auto" ? automatic : rule == "paper" ? 1 / root : 0.05, 1e-12);
        }
        Matrix neurons = start;
        const auto output = [&](const Matrix& at) -> Vector {
            return (relu_features(at, neurons) - relu_features(at, start)) * signs;
        };
        for (int t = 0; t < 120; ++t) {
            const Vector residual = output(x) - found.train.labels();
            const Matrix active = relu_features(x, neurons).cwiseSign();
            for (Index j = 0; j < neurons.rows(); ++j) {
                const Vector pull = active.col(j).cwiseProduct(residual);
                neurons.row(j) -= step * signs[j] / root * (x.transpose() * pull).transpose();
            }
        }
        EXPECT_LT(gap(found.fit.test, output(embedded(found.test.x, found.options))), 1e-9);
        EXPECT_NEAR(found.row.metrics[metric::train_mse], mean_square(output(x) - found.train.labels()), 1e-10);
        EXPECT_NEAR(found.row.metrics[metric::weight_norm], (neurons - start).norm(), 1e-9);
    }
}

TEST(Models, DescentOnTheNtkIsDescentOnItsWeights) {
    const Fitted found("d=3; n=12; p=40; solver=gd; steps=25; ridge=0.01; step_size=0.2");
    const Matrix train = found.features(found.train.x);
    Vector weights = Vector::Zero(train.cols());
    for (int t = 0; t < 25; ++t) {
        const Vector residual = train * weights - found.train.labels();
        const Vector gradient = train.transpose() * residual + 0.01 * 12 * weights;
        weights -= 0.2 * gradient;
    }
    EXPECT_LT(gap(found.fit.test, found.features(found.test.x) * weights), 1e-12);
}

TEST(Models, DescentOnTheNtkEndsAtTheLeastNormFit) {
    for (const std::string text : {"d=5; n=12; p=90;", "d=2; n=12; p=90; ridge=0.01;"}) {
        const Fitted exact(text);
        for (const char* solver : {"solver=gd;", "solver=sgd;"}) {
            if (text.find("ridge") != std::string::npos && solver == std::string("solver=sgd;"))
                continue;  // See the next test.
            EXPECT_GT(gap(Fitted(fmt::format("{}{}steps=3", text, solver)).fit.test, exact.fit.test), 1e-2)
                << text << solver;
            EXPECT_LT(gap(Fitted(fmt::format("{}{}steps=30000", text, solver)).fit.test, exact.fit.test), 1e-8)
                << text << solver;
        }
    }
}

TEST(Models, SgdWithRidgeIsThatOfThePlainFormulaAndNeverSettles) {
    const std::string text = "d=3; n=12; p=40; ridge=0.01; noise=0.1;";
    const Fitted found(text + "solver=sgd; steps=5000");
    const Matrix train = found.features(found.train.x);
    const double step = 1 / (train.rowwise().squaredNorm().maxCoeff() + 0.01);
    const RandomStream order = found.trial.data()->stream(Purpose::sample_order);
    Vector weights = Vector::Zero(train.cols());
    for (int k = 0; k < 5000; ++k) {
        const auto i = static_cast<Index>(order.bits(k)[0] % 12);
        weights -=
            step * ((train.row(i).dot(weights) - found.train.labels()[i]) * train.row(i).transpose() + 0.01 * weights);
    }
    EXPECT_LT(gap(found.fit.test, found.features(found.test.x) * weights), 1e-10);
    EXPECT_GT(gap(found.fit.test, Fitted(text).fit.test), 0.02);
}

TEST(Models, APseudoTruthIsThatOfDefinitionTwo) {
    for (const int d : {2, 5}) {
        for (const std::string kind : {"delta", "constant"}) {
            SCOPED_TRACE(fmt::format("{}, d = {}", kind, d));
            constexpr int p = 203;
            const Fitted found(fmt::format("n=15; p={}; d={}; pseudo_truth={}", p, d, kind));
            const double height = std::tgamma(d / 2.0) / (2 * std::sqrt(pi) * std::tgamma((d + 1) / 2.0));
            Vector target = Vector::Zero(p * d);
            for (Index j = 0; j < p; ++j) {
                if (kind == "constant") target.segment(j * d, d) = height / p * found.neurons().row(j).normalized();
                if (kind == "delta" && found.neurons()(j, 0) > 0) target[j * d] = 1.0 / p;
            }
            const Matrix train = std::sqrt(p) * found.features(found.train.x);
            const Matrix test = std::sqrt(p) * found.features(found.test.x);
            const Vector error = dense_least_norm(train, train * target + found.train.noise) - target;
            const Vector clean_error = dense_least_norm(train, train * target) - target;
            EXPECT_NEAR(found.row.metrics[metric::model_error] / error.norm(), 1, 1e-7);
            EXPECT_NEAR(found.row.metrics[metric::test_mse] / mean_square(test * error), 1, 1e-7);
            EXPECT_NEAR(found.row.metrics[metric::bias_mse] / mean_square(test * clean_error), 1, 1e-6);
        }
    }
}

TEST(Models, AFitHasTheSameBitsAloneAsWithinASweep) {
    const std::vector<std::string> widths = {"p=1", "p=7", "p=30", "p=64", "p=100", "p=300", "p=700"};
    const std::vector<std::string> steps = {"steps=0", "steps=1", "steps=40", "steps=150"};
    const std::vector<std::string> ridges = {"ridge=0", "ridge=1e-12", "ridge=1e-3", "ridge=1"};
    const std::vector<std::pair<std::string, std::vector<std::string>>> sweeps = {
        {"model=ntk", widths},
        {"model=ntk; d=4", widths},
        {"model=ntk; d=3; solver=gd; steps=20", widths},
        {"model=ntk; pseudo_truth=delta", widths},
        {"model=random-features; d=3", widths},
        {"model=linear; d=700", widths},
        {"model=ntk; solver=gd", steps},
        {"model=ntk; solver=sgd; d=3", steps},
        {"model=network", steps},
        {"model=network; d=3", steps},
        {"model=network; step_size=3", steps},
        {"model=single-index; d=4; warmup=20", steps},
        {"model=single-index; d=4; warmup=20; train_biases=true; refit=fresh; step_size=[0.1, 1e5]", steps},
        {"model=ntk; p=20", ridges},
        {"model=ntk; solver=gd; steps=20", ridges},
        {"model=ntk-infinite", ridges},
        {"model=fourier; p=31", ridges},
        {"model=random-features; p=300", ridges},
        {"model=linear; d=40; p=20", ridges}};
    const Extras extras{work::least_eigenvalue, work::error_parts, work::shared_points};
    for (const auto& [model, points] : sweeps) {
        Trial shared(1, 2);
        for (const std::string& point : points) {
            const std::string text = fmt::format("{} n=30; {}; {}", wavy_problem, model, point);
            const Row row = shared.fit(spec_of(text), extras);
            EXPECT_TRUE(same_bits(row, row_of(text, 2, extras))) << text;
            EXPECT_TRUE(same_bits(row.reduced_to({}), row_of(text, 2))) << text;
        }
    }
}

TEST(Models, SayWhyTheyDivergeOrDoNotApply) {
    for (const char* text : {"model=network; step_size=100", "model=network; d=3; step_size=1e12",
                             "solver=gd; step_size=5", "solver=sgd; step_size=50"}) {
        const Row row = row_of(text);
        EXPECT_EQ(row.status, Status::diverged) << text;
        EXPECT_TRUE(mentions(row.message, "smaller step_size"));
    }
    EXPECT_TRUE(mentions(row_of("model=fourier; d=3").message, "circle"));
    EXPECT_TRUE(mentions(row_of("model=linear; d=3; p=4").message, "p cannot exceed their number, which is 3"));
    EXPECT_EQ(row_of("model=fourier; inputs=gaussian").status, Status::not_applicable);
}

}  // namespace
}  // namespace descent
