// The lasso's path, nearest neighbours, ensembles, and what differs between runs.
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <ranges>

#include "core/math/least_squares/lasso_path.hpp"
#include "core/quantities/quantities.hpp"
#include "core/report/summary.hpp"
#include "core/report/warnings.hpp"
#include "core/run/runner.hpp"
#include "core/views/inspector/run_view.hpp"
#include "tests/core/support.hpp"

namespace descent {
namespace {

/// By how much the objective could still fall, from a point of the dual problem, as a share of its value at 0.
double duality_gap(const Matrix& features, const Vector& y, const Vector& weights, double threshold, double penalty) {
    const Vector residual = y - features * weights;
    const double squares = residual.squaredNorm() + penalty * weights.squaredNorm();
    const double pull = (features.transpose() * residual - penalty * weights).lpNorm<Eigen::Infinity>();
    const double scale = std::min(1.0, threshold / pull);
    return (squares + 2 * threshold * weights.lpNorm<1>() - scale * (2 * residual.dot(y) - scale * squares)) /
           y.squaredNorm();
}

Vector test_outputs_of(const std::string& settings, int run = 0) {
    Trial trial(1, run);
    trial.fit(spec_of(settings), {});
    return finished(trial).test;
}

const Mark& labelled(const Panel& panel, std::string_view label) {
    const auto found = std::ranges::find(panel.marks, label, &Mark::label);
    if (found == panel.marks.end()) throw std::runtime_error("there is no mark called " + std::string(label));
    return *found;
}

TEST(Lasso, FindsTheMinimumAlsoAmongTiesAndDependentColumns) {
    for (int seed = 0; seed < 90; ++seed) {
        const Index n = 3 + seed % 23;
        const Index p = 2 + 7 * seed % 120;
        Matrix features = gaussian_matrix(n, p, seed);
        Vector y = gaussian_matrix(n, 1, 100 + seed);
        if (seed % 3 == 1) std::tie(features, y) = std::pair<Matrix, Vector>(features.cwiseSign(), y.cwiseSign());
        if (seed % 3 == 2) features.rightCols(p / 2) = -features.leftCols(p / 2).eval();
        if (seed % 5 == 0) features.rowwise() -= features.colwise().mean().eval();
        for (const double penalty : {0.0, 1e-6, 3.0}) {
            LassoPath path(features, y, penalty);
            for (const double threshold : {1e-4, 0.03, 0.5, 2.0, 1e3}) {
                const Vector weights = path.weights_at(threshold);
                EXPECT_LT(duality_gap(features, y, weights, threshold, penalty), 1e-7) << seed << ", " << penalty;
                EXPECT_EQ(weights, LassoPath(features, y, penalty).weights_at(threshold));
            }
        }
    }
}

TEST(Lasso, ShrinksEachWeightByItselfIfTheColumnsAreOrthonormal) {
    const Matrix features = Matrix::Identity(4, 4);
    const Vector y = Eigen::Vector4d(3, -2, 0.5, -1);
    EXPECT_LT(gap(LassoPath(features, y, 0).weights_at(1), Eigen::Vector4d(2, -1, 0, 0)), 1e-15);
    EXPECT_LT(gap(LassoPath(features, y, 1).weights_at(0.25), Eigen::Vector4d(2.75, -1.75, 0.25, -0.75) / 2), 1e-15);
}

TEST(Lasso, TendsToTheLeastL1NormAndKeepsItsDigitsOverALongPath) {
    const std::string fit = "model=fourier; p=1000; truth=sin(3*u); noise=0.1; ";
    for (int run = 0; run < 4; ++run) {
        const Row sparse = row_of(fit + "lasso=1e-10", run, {work::nonzeros});
        EXPECT_NEAR(sparse.metrics[metric::test_mse] / row_of(fit + "norm=l1", run).metrics[metric::test_mse], 1, 1e-3);
        EXPECT_EQ(sparse.metrics[metric::nonzeros], 50);
    }
}

TEST(Lasso, ChosenFromNoiseAloneItLearnsNextToNothing) {
    double error = 0;
    for (int run = 0; run < 20; ++run)
        error += row_of("model=linear; inputs=gaussian; d=100; truth=0; noise=1; lasso=best; test_points=200", run)
                     .metrics[metric::test_mse];
    EXPECT_LT(error / 20, 0.15);
}

TEST(LeaveOneOut, IsOnAverageTheTestErrorWithOneSampleLessPlusTheNoise) {
    for (const std::string model : {"model=linear", "model=knn; neighbors=3"}) {
        const std::string fit = model + "; inputs=gaussian; d=4; truth=u; noise=0.5; test_points=200; ";
        double left_out = 0;
        double tested = 0;
        for (int run = 0; run < 400; ++run) {
            left_out += row_of(fit + "n=20", run, {work::leave_one_out}).metrics[metric::loo_mse] / 400;
            tested += row_of(fit + "n=19", run).metrics[metric::test_mse] / 400;
        }
        EXPECT_NEAR(left_out / (tested + 0.25), 1, 0.05) << model;
    }
}

TEST(LeaveOneOut, LearnsNothingFromNoiseOnCentredData) {
    const Matrix noise = gaussian_matrix(400, 61, 5);
    std::string table;
    for (const auto row : noise.rowwise()) table += fmt::format("{}\n", fmt::join(row, ","));
    const ScratchFile file(table);
    for (const int n : {40, 58, 61, 63, 70}) {
        double left_out = 0;
        double tested = 0;
        for (int run = 0; run < 9; ++run) {
            const std::string fit = fmt::format("{}model=linear; p=60; n={}; ridge=", file.settings(), n);
            const Row row = row_of(fit + "0", run, {work::leave_one_out});
            left_out += row.metrics[metric::loo_mse] / 9;
            tested += row_of(fit + "best", run).metrics[metric::test_mse] / 9;
        }
        EXPECT_GT(left_out, 1) << n;
        EXPECT_LT(tested, 1.6) << n;
    }
}

TEST(Neighbors, HaveTheirKnownErrorsOnTheMoons) {
    for (const auto& [neighbors, expected] : {std::pair(1, 0.13), {15, 0.09}, {101, 0.18}}) {
        double wrong = 0;
        for (int run = 0; run < 20; ++run)
            wrong += row_of(fmt::format("model=knn; inputs=moons; scatter=0.3; n=200; test_points=500; neighbors={}",
                                        neighbors),
                            run)
                         .metrics[metric::test_error];
        EXPECT_NEAR(wrong / 20, expected, 0.012) << neighbors;
    }
    EXPECT_TRUE(mentions(row_of("model=knn; n=10; subsample=0.5; neighbors=6").message, "fewer samples than"));
    EXPECT_EQ(row_of("model=knn; n=10; neighbors=[30, 2, 11]").metrics[metric::chosen("neighbors")], 2);
}

// There are more samples than are searched at once, and many are equally near.
TEST(Neighbors, AreThoseOfAPlainSearch) {
    std::string table = "a,b,y\n";
    const Matrix values = 6 * gaussian_matrix(900, 3, 1);
    for (const auto row : values.rowwise()) table += fmt::format("{:.0f},{:.0f},{}\n", row[0], row[1], row[2]);
    const ScratchFile file(table);
    Trial trial(1, 0);
    const Row row =
        trial.fit(spec_of(file.settings() + "model=knn; neighbors=3; n=700; test_points=150; standardize=off"),
                  {work::leave_one_out});
    const Sample& train = trial.data()->train();
    const auto plain = [&](const Points& x, bool skips_own) {
        Vector out(x.rows());
        for (Index i = 0; i < x.rows(); ++i) {
            Vector distances = (train.x.rowwise() - x.row(i)).rowwise().squaredNorm();
            if (skips_own) distances[i] = INFINITY;
            double sum = 0;
            for (int taken = 0; taken < 3; ++taken) {
                const auto nearest = std::min_element(distances.begin(), distances.end());
                sum += train.truth[nearest - distances.begin()];
                *nearest = INFINITY;
            }
            out[i] = sum / 3;
        }
        return out;
    };
    EXPECT_LT(gap(finished(trial).test, plain(trial.data()->test().x, false)), 1e-14);
    EXPECT_NEAR(row.metrics[metric::loo_mse], mean_square(plain(train.x, true) - train.truth), 1e-10);
}

TEST(Ensembles, AverageFitsThatEachHaveTheirOwnSamplesAndWeights) {
    const std::string fit = "model=random-features; d=4; n=20; p=7; noise=0.3; test_points=30; subsample=0.6; ";
    const RunData data(spec_of(fit).problem(), 1, 0);
    Vector sum = Vector::Zero(30);
    std::set<std::set<double>> subsamples;
    std::set<double> first_weights;
    for (int member = 0; member < 5; ++member) {
        const RunData own(data, member);
        std::set<double> labels;
        for (Index k = 0; k < own.train().x.rows(); ++k) {
            Index row = 0;
            EXPECT_EQ((data.train().x.rowwise() - own.train().x.row(k)).rowwise().norm().minCoeff(&row), 0);
            EXPECT_EQ(own.train().labels()[k], data.train().labels()[row]);
            labels.insert(own.train().labels()[k]);
        }
        EXPECT_EQ(labels.size(), 12U);
        subsamples.insert(labels);
        const Points neurons = own.stream(Purpose::neurons).normal_rows(0, 7, 4);
        first_weights.insert(neurons(0, 0));
        const auto features = [&](const Points& x) -> Matrix { return (x * neurons.transpose()).cwiseMax(0); };
        sum += features(data.test().x) * dense_least_norm(features(own.train().x), own.train().labels());
        EXPECT_LT(gap(test_outputs_of(fmt::format("{}ensemble={}", fit, member + 1)), sum / (member + 1)), 1e-9);
    }
    EXPECT_EQ(subsamples.size() + first_weights.size(), 10U);
}

TEST(Ensembles, ASweepOverTheirSizeReusesTheMembersWithoutChangingABit) {
    for (const Model& model : models()) {
        for (const std::string share : {"1", "0.7"}) {
            const std::string fit = fmt::format(
                "model={}; subsample={}; n=12; p=2; steps=20; warmup=5; noise=0.1; test_points=9", model.key, share);
            Trial trial(1, 0, {}, {"ensemble", 3, 5});
            const Extras extras(works().begin(), works().end());
            for (const int size : {1, 2, 5}) {
                const FitSpec spec = spec_of(fit).with({{"ensemble", 1.0 * size}});
                const Row row = trial.fit(spec, extras);
                EXPECT_EQ(row.status, Status::ok) << row.message;
                EXPECT_TRUE(same_bits(row, Trial(1, 0).fit(spec, extras))) << spec.signature();
                EXPECT_LT(gap(finished(trial).predict(trial.data()->test().x), finished(trial).test), 1e-5);
            }
        }
    }
    const Plan plan = make_plan(study_with(R"("sweep": {"over": "ensemble", "values": [1, 8, 64]})"), INFINITY);
    ASSERT_EQ(plan.groups.size(), 1U);
    EXPECT_NEAR(plan.groups[0].cost / plan.units.back().spec.cost(), 1, 0.1);
}

// A model that says it has no random weights is fitted only once for a whole ensemble.
TEST(Ensembles, EachModelKnowsWhetherItsWeightsAreRandom) {
    for (const Model& model : models()) {
        for (const std::string way : {"", "; solver=sgd; batch=2", "; solver=gd; online=true"}) {
            const std::string fit =
                "redraw=weights; n=12; p=2; steps=20; warmup=5; test_points=9; truth=u+u^2; model=" + model.key + way;
            EXPECT_EQ(test_outputs_of(fit, 0) != test_outputs_of(fit, 1), spec_of(fit).learner().draws_weights) << fit;
        }
    }
}

TEST(Ensembles, GiveNoMetricOrTheoryThatIsOfOneMembersOutputs) {
    const Study study = study_with(R"("settings": {"model": "linear", "inputs": "gaussian", "d": 5, "truth": "u",
        "ensemble": 3}, "curves": [{"subsample": 0.5}, {"hidden": true}], "runs": 1,
        "view": {"plots": ["loo_mse", "noise_mse", "test_mse"], "overlays": ["prediction"]})");
    std::string all;
    for (const Warning& warning : warnings(study, Runner(1).run(study))) all += warning.text;
    for (const char* part : {"without lasso, with no ensemble or subsample", "linear in the labels, with no ensemble",
                             "each fit uses all samples", "all fits of its ensemble are the same"})
        EXPECT_TRUE(mentions(all, part));
}

TEST(Redraw, ChangesOnlyWhatItNames) {
    const ScratchFile file(made_table(200, 3, 2));
    for (const std::string& task :
         {std::string("task=classes; truth=u; "), std::string("inputs=moons; "), file.settings()}) {
        const std::string fit = task + "n=40; label_noise=0.3; test_points=20; standardize=off; redraw=";
        const RunData first(spec_of(fit + "all").problem(), 1, 0);
        for (const std::string redraw : {"all", "samples", "noise", "weights"}) {
            SCOPED_TRACE(task + redraw);
            const auto changes = [&](const char* part) { return redraw == "all" || redraw == part; };
            const Problem problem = spec_of(fit + redraw).problem();
            EXPECT_EQ(RunData(problem, 1, 0).train().labels(), first.train().labels());
            const RunData other(problem, 1, 3);
            EXPECT_EQ(other.train().x != first.train().x, changes("samples"));
            EXPECT_EQ(other.test().x != first.test().x || other.test().truth != first.test().truth, redraw == "all");
            EXPECT_EQ(other.train().labels() != first.train().labels(), redraw != "weights");
            EXPECT_EQ(other.stream(Purpose::neurons).bits(0) != first.stream(Purpose::neurons).bits(0),
                      changes("weights"));
            for (const Sample& used : {other.train(), other.validation()}) {
                for (const Index row : used.rows) EXPECT_EQ(std::ranges::count(other.test().rows, row), 0);
            }
        }
    }
}

TEST(Redraw, TellsTheSourcesOfVarianceApart) {
    const auto variance = [](const std::string& redraw) {
        Study study = study_with(R"("settings": {"model": "linear", "inputs": "gaussian", "d": 5, "n": 40, "truth": "u",
            "noise": 0.5, "test_points": 2000}, "runs": 320, "view": {"plots": ["variance"]})");
        study.set("redraw", redraw);
        const Results results = Runner(1).run(study);
        return summarise(results, results.plan->cells[0], quantity_named("variance"), "mean").centre;
    };
    // On fixed inputs X, the noise gives least squares the variance σ²·trace((XᵀX)⁻¹).
    const Points x = RunData(spec_of("inputs=gaussian; d=5; n=40").problem(), 1, 0).train().x;
    EXPECT_NEAR(variance("noise") / (0.25 * dense_singular_values(x).cwiseAbs2().cwiseInverse().sum()), 1, 0.12);
    EXPECT_LT(variance("weights"), 1e-8);
}

TEST(Redraw, OfTheWeightsGivesEveryMemberANewSubsampleAlsoOnData) {
    const ScratchFile file(made_table(500, 3, 3));
    Study study = study_with(R"("settings": {"model": "knn", "subsample": 0.5, "redraw": "weights"}, "runs": 64,
        "sweep": {"over": "ensemble", "values": [1, 4]}, "view": {"plots": ["variance"]})");
    study.settings.insert({{"inputs", std::string("data")}, {"data", file.path()}});
    const Results results = Runner(1).run(study, {.more_work = {work::test_outputs}});
    std::vector<double> variances;
    for (const Cell& cell : results.plan->cells) {
        const Matrix outputs = columns_from(std::views::iota(0, 64), [&](int run) -> Vector {
            return Vector::Map(results.row(cell, run).value().test_outputs->prediction.data(), 300);
        });
        const double scatter = (outputs.colwise() - outputs.rowwise().mean()).squaredNorm() / 63 / 100;
        variances.push_back(summarise(results, cell, quantity_named("variance"), "mean").centre);
        EXPECT_NEAR(variances.back() / scatter, 1, 0.05);
    }
    EXPECT_NEAR(variances[0] / variances[1], 4, 0.6);
}

TEST(Coefficients, FollowTheSweepUnderTheFilesNames) {
    const ScratchFile file(made_table(100, 11, 0));
    Study study =
        study_with(R"("curves": [{"model": "linear"}], "sweep": {"over": "lasso", "values": [1e-3, 0.1, 1e3]})");
    study.settings.insert({{"inputs", std::string("data")}, {"data", file.path()}});
    const auto plan = std::make_shared<const Plan>(make_plan(study, INFINITY));
    const InspectorView& view = inspector_view_named("coefficients");
    const Panel panel = view_run(request_for(study, plan, plan->cells[1], 2), view).figure.panels.at(0);
    Trial trial(1, 2);
    trial.fit(study.spec(0, {{"lasso", 0.1}}), {});
    const Vector weights = finished(trial).parameters();
    Index largest = 0;
    weights.cwiseAbs().maxCoeff(&largest);
    const Mark& line = labelled(panel, fmt::format("x{}", largest + 1));
    EXPECT_THAT(line.points, testing::ElementsAre(testing::_, Point{0.1, weights[largest]}, Point{1e3, 0}));
    EXPECT_EQ(labelled(panel, "Others").points.size(), 3U * 4);
    EXPECT_TRUE(mentions(panel.title, fmt::format("{} of 11", (weights.array() != 0).count())));

    const Panel bars = view_run({study.spec(0, {{"lasso", 0.1}}), 1, 2}, view).figure.panels.at(0);
    EXPECT_EQ(bars.x.names.at(0), line.label);
    EXPECT_EQ(bars.marks.at(0).points.at(0).y, weights[largest]);
}

TEST(FitView, ReachesTheShiftedInputsAndHasTheBandOfAGaussianProcess) {
    const FitSpec spec = spec_of("model=kernel; inputs=uniform; d=1; bandwidth=0.2; ridge=1e-4; test_shift=2");
    const Panel panel = view_run({spec, 1, 0}, inspector_views().front()).figure.panels.at(0);
    EXPECT_EQ(std::pair(panel.x.low, panel.x.high), std::pair(-1.0, 3.0));
    EXPECT_EQ(labelled(panel, "Truth").points.back(), (Point{3, 9}));
    EXPECT_EQ(labelled(panel, "Beyond the training inputs").points.front().x, 1);
    // Far from all samples the process is its prior, with a deviation of 1. Among them it is much narrower.
    const Mark& band = labelled(panel, "Gaussian process, ±2 standard deviations");
    EXPECT_NEAR(band.upper.back() - band.points.back().y, 4, 1e-9);
    EXPECT_LT(band.upper[150] - band.points[150].y, 1);
}

}  // namespace
}  // namespace descent
