// Results whose right value is known: of heavy-tailed truths, hidden directions, whole-number formulas and defaults.
#include <fmt/format.h>

#include "core/base/system/blas.hpp"
#include "core/math/linear_algebra/factorisations.hpp"
#include "core/run/process_setup.hpp"
#include "core/tasks/formula/ground_truth.hpp"
#include "tests/core/drawn_study.hpp"

namespace descent {
namespace {

TEST(HeavyTails, PredictingZeroScoresTheNullRiskInEveryRun) {
    const std::map<std::string, double> null_risks = {
        {"truth=hermite(8,u)", 1},
        {"truth=exp(3*u)", std::exp(18)},
        {"truth=exp(3*x2); decay=1", std::exp(9)},
        {"truth=hermite(6,sum(xk)/sqrt(d))", 1},
        {"truth=x1^4*x2^4", 105 * 105},
        {"truth=step(u-4)", 3.1671e-5},
        {"truth=harmonic(8,u); inputs=sphere; d=50", 1},
        {"truth=harmonic(8,sum(xk)/sqrt(d)); inputs=sphere; d=50", 1},
        {"truth=step(x1+x2+x3+x4+x5+x6+x7+x8+x9-8); inputs=boolean", 1.0 / 512}};
    for (const auto& [truth, null_risk] : null_risks) {
        for (int run = 0; run < 3; ++run) {
            const Row row = row_of("inputs=gaussian; d=10; model=linear; p=1; ridge=1e12; " + truth, run);
            EXPECT_NEAR(row.metrics[metric::test_mse] / null_risk, 1, 0.02) << truth;
        }
    }
}

TEST(HeavyTails, WeightedTestPointsStillHaveTheInputLaw) {
    for (const char* given : {"inputs=gaussian; decay=1; truth=exp(2*sum(xk))", "inputs=sphere; truth=exp(15*(x1+x2))",
                              "inputs=sphere; truth=exp(9*sum(xk))", "inputs=uniform; truth=u^400"}) {
        const Problem problem = spec_of(std::string("d=6; test_points=20000; ") + given).problem();
        const Sample test = RunData(problem, 1, 0).test();
        ASSERT_EQ(test.weights.size(), 20000) << given;
        const Matrix moments = test.x.transpose() * test.weights.asDiagonal() * test.x / 20000;
        Vector variances(6);
        for (int k = 0; k < 6; ++k) variances[k] = problem.space()->variance(k);
        EXPECT_LT(gap(moments, Matrix(variances.asDiagonal())), 0.05) << given;
        EXPECT_TRUE(!problem.on_sphere() || test.x.rowwise().norm().isOnes(1e-12)) << given;
    }
    EXPECT_EQ(RunData(spec_of("inputs=gaussian; truth=hermite(3,u)").problem(), 1, 0).test().weights.size(), 0);
}

TEST(HeavyTails, TheFigureSaysWhereTheTestErrorCannotBeTrusted) {
    for (const char* given :
         {R"x("truth": "exp(3*(x1+x2+x3))")x", R"("model": "polynomial", "basis": "hermite", "p": 12)"}) {
        const DrawnStudy drawn(
            study_with(fmt::format(R"("settings": {{"inputs": "gaussian", "d": 5, {}}}, "runs": 1)", given)));
        EXPECT_TRUE(mentions(drawn.figure.notes.at(0), "the test set misses")) << given;
    }
}

TEST(HiddenDirections, AreTheTruthsOwnAndNotTheCoordinatesThatItNames) {
    const auto directions = [](const std::string& truth) {
        return spec_of("inputs=gaussian; d=5; truth=" + truth).problem().truth()->hidden_directions();
    };
    Matrix pairs = Matrix::Zero(5, 2);
    pairs.topRows(4) << 1, 0, 1, 0, 0, 1, 0, -1;
    pairs /= std::sqrt(2.0);
    for (const char* truth : {"relu(x1+x2)", "sign(x1+x2)", "x1^2+2*x1*x2+x2^2"})
        EXPECT_LT(gap(directions(truth), pairs.col(0)), 1e-6) << truth;
    for (const char* truth : {"relu(x1+x2)*tanh(x3-x4)", "sign(x1+x2)+sign(x3-x4)"})
        EXPECT_LT(gap(directions(truth), pairs), 1e-6) << truth;
    EXPECT_EQ(gap(directions("x1*x2"), Matrix::Identity(5, 2)), 0);
    EXPECT_LT(gap(directions("tanh(sum(xk))"), Vector::Constant(5, 1 / std::sqrt(5.0))), 1e-12);
    EXPECT_EQ(directions("sum(xk^2)").size(), 0);
    EXPECT_GT(row_of("model=two-layer; bias=true; inputs=gaussian; d=10; n=300; steps=500; truth=relu(x1+x2)")
                  .metrics[metric::correlation],
              0.99);
}

TEST(WholeNumbers, AFormulaIsEvaluatedInTheOrderInWhichItIsWritten) {
    for (int n = 2; n <= 400; ++n) {
        EXPECT_EQ(values_of(fmt::format("n={}; p=floor(7*n/10)", n)).number("p"), 7 * n / 10);
        EXPECT_EQ(values_of(fmt::format("n={}; p=ceil(n*11/10)", n)).number("p"), (11 * n + 9) / 10);
    }
    const auto truth = spec_of("inputs=boolean; d=90; truth=sum(xk*floor(7*k/10))").problem().truth();
    int sum = 0;
    for (int k = 1; k <= 90; ++k) sum += 7 * k / 10;
    EXPECT_EQ((*truth)(Points::Ones(1, 90))[0], sum);
}

TEST(Defaults, TrainedModelsScaleTheirLabels) {
    EXPECT_LT(row_of("model=single-index; inputs=gaussian; d=10; n=500; truth=10*relu(u)").metrics[metric::test_mse],
              0.1);
}

TEST(Defaults, AWidthThatIsNotGivenIsAtMostDAndStaysSoWhenSaved) {
    const ScratchFile file(made_table(100, 7, 0));
    const std::string curves = R"("curves": [{"model": "linear"}, {"model": "ntk"}], "runs": 1, )";
    for (const std::string& given : {std::string(R"("settings": {"inputs": "gaussian", "d": 7})"),
                                     std::string(R"("sweep": {"over": "d", "values": [7, 200]})"),
                                     R"("settings": {"inputs": "data", "data": ")" + file.path() + "\"}"}) {
        const Study study = study_with(curves + given);
        for (const Study& version : {study, read_study(study_text(study)).study}) {
            const Results results = Runner(1).run(version);
            for (const Cell& cell : results.plan->cells) {
                const FitSpec& spec = results.spec(cell);
                EXPECT_EQ(results.row(cell, 0)->message, "");
                EXPECT_EQ(spec.values().number("p"), cell.curve == 0 ? std::min(100, spec.problem().d()) : 100);
            }
        }
    }
    EXPECT_EQ(row_of("model=linear; d=7; p=100").status, Status::not_applicable);
}

TEST(AutomaticStep, OfTheNetworkOnManySamplesIsThatOfTheDenseKernelMatrix) {
    for (const char* given : {"d=2", "d=10; inputs=gaussian"}) {
        Trial trial(1, 0);
        trial.fit(spec_of(std::string("model=network; n=320; p=50; steps=0; test_points=1; ") + given),
                  {work::internals});
        const Points x = trial.data()->embedded(trial.data()->train().x, false);
        const Matrix active = ((x * finished(trial).internals.trained.transpose()).array() > 0).cast<double>();
        const Matrix kernel = (active * active.transpose()).cwiseProduct(x * x.transpose()) / 50;
        EXPECT_NEAR(finished(trial).step_size.value() * symmetric_eigen(kernel, false).values.maxCoeff(), 1, 1e-10);
    }
}

TEST(Runner, NeverHasMoreThreadsThanOpenBlasAllows) {
    Runner runner(set_up_process(1000));
    const auto job = runner.start(study_with(R"("settings": {"model": "network", "steps": 1e9, "n": 3, "p": 3,
        "test_points": 1}, "runs": 1000)"));
    while (runner.items_running() < 26) job->wait(std::chrono::milliseconds(10));
    job->wait(std::chrono::milliseconds(200));
    EXPECT_LT(runner.most_items_at_once(), most_blas_callers());
}

TEST(Regimes, AreNamedInterpolatingOnlyWhereTheFitsInterpolate) {
    Study study = load_study("resources/presets/first-curve.json").study;
    study.force("noise", 1.4);
    study.force("test_points", 16.0);
    study.runs = 41;
    const DrawnStudy drawn(study);
    const Annotation& region = drawn.figure.panels.at(0).annotations.at(1);
    ASSERT_EQ(region.text, "Interpolating regime");
    int inside = 0;
    for (const Cell& cell : drawn.results.plan->cells) {
        if (cell.at[0] < region.at.x) continue;
        ++inside;
        EXPECT_LT(drawn.results.row(cell, typical_run(drawn.results).value())->metrics[metric::train_mse], 1e-10);
        EXPECT_LT(summarise(drawn.results, cell, metric::train_mse, "median").high, 1e-10);
    }
    EXPECT_GE(inside, 5);
}

}  // namespace
}  // namespace descent
