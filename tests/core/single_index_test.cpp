#include <fmt/format.h>

#include <numbers>

#include "core/learning/models/single_index/index_loss.hpp"
#include "core/learning/models/single_index/population.hpp"
#include "core/learning/models/single_index/single_index.hpp"
#include "core/run/trial.hpp"
#include "core/tasks/run_data.hpp"
#include "tests/core/support.hpp"

namespace descent {
namespace {

const std::string index_problem =
    "model=single-index; inputs=gaussian; d=5; n=131; p=21; noise=0.1; test_points=300; "
    "steps=150; warmup=40; truth=" +
    zigzag + ";";

IndexState random_state(Index p, Index d, double smoothing = 1) {
    return {{gaussian_matrix(p, 1, 11).cwiseSign(), 2 * gaussian_matrix(p, 1, 12), smoothing},
            gaussian_matrix(p, 1, 13),
            gaussian_matrix(d, 1, 14).normalized()};
}

Matrix features(const IndexNeurons& neurons, const Vector& u) {
    Matrix out(u.size(), neurons.size());
    const double spread = std::sqrt(1 - neurons.smoothing * neurons.smoothing);
    for (Index i = 0; i < out.rows(); ++i) {
        for (Index j = 0; j < out.cols(); ++j) {
            const double t = neurons.signs[j] * u[i] - neurons.biases[j];
            const double z = neurons.smoothing * t / spread;
            out(i, j) = spread == 0 ? std::max(t, 0.0)
                                    : spread * (z * std::erfc(-z / std::numbers::sqrt2) / 2 +
                                                std::exp(-z * z / 2) / std::sqrt(2 * std::numbers::pi));
        }
    }
    return out / std::sqrt(neurons.size());
}

Vector output(const IndexState& state, const Points& x) {
    return features(state.neurons, x * state.direction) * state.c;
}

IndexGradient gradient_of(IndexLoss& loss, const IndexState& state) {
    IndexGradient out;
    loss.evaluate(state, out);
    return out;
}

/// The slopes of `value`, which reads `point`.
Vector differences(Vector& point, const std::function<double()>& value) {
    constexpr double step = 1e-6;
    Vector out(point.size());
    for (Index k = 0; k < point.size(); ++k) {
        const double centre = std::exchange(point[k], point[k] + step);
        const double above = value();
        point[k] = centre - step;
        out[k] = (above - value()) / (2 * step);
        point[k] = centre;
    }
    return out;
}

TEST(IndexLoss, GradientsMatchFiniteDifferences) {
    const Points x = gaussian_matrix(67, 4, 1);
    const Vector y = gaussian_matrix(67, 1, 2);
    for (const double smoothing : {1.0, 0.9, 0.3}) {
        IndexState state = random_state(9, 4, smoothing);
        const auto value = [&] { return mean_square(output(state, 1.5 * x) - y); };
        const IndexGradient found = gradient_of(*plain_loss({x, 1.5, y}), state);
        EXPECT_NEAR(found.loss, value(), 1e-12);
        EXPECT_LT(gap(found.direction, differences(state.direction, value)), 1e-7) << smoothing;
        EXPECT_LT(gap(found.c, differences(state.c, value)), 1e-7) << smoothing;
        EXPECT_LT(gap(found.biases, differences(state.neurons.biases, value)), 1e-7) << smoothing;
    }
}

TEST(IndexLoss, ThePiecewisePassIsThePlainOne) {
    for (const auto& [n, d, p] : {std::tuple{1, 2, 9}, {63, 3, 1}, {65, 50, 101}, {4301, 7, 33}}) {
        for (const double spread : {0.0, 0.001, 1.0, 5.0}) {
            SCOPED_TRACE(fmt::format("n = {}, d = {}, p = {}, biases times {}", n, d, p, spread));
            const Points x = gaussian_matrix(n, d, 1);
            const IndexSample sample{x, 2.5, gaussian_matrix(n, 1, 2)};
            const auto fast = piecewise_loss(sample);
            IndexState state = random_state(p, d);
            gradient_of(*fast, state);
            state.neurons.biases *= spread;
            const IndexGradient found = gradient_of(*fast, state);
            const IndexGradient expected = gradient_of(*plain_loss(sample), state);
            EXPECT_NEAR(found.loss / expected.loss, 1, 1e-5);
            EXPECT_LT(gap(found.direction, expected.direction), 1e-5);
            EXPECT_LT(gap(found.c, expected.c), 1e-5);
            EXPECT_LT(gap(found.biases, expected.biases), 1e-5);
        }
    }
}

TEST(IndexLoss, AKnownLinkHasTheGradientOfItsFormula) {
    const Points x = gaussian_matrix(200, 4, 1);
    const Vector y = gaussian_matrix(200, 1, 2);
    const auto link = [](const Vector& u) -> Vector { return u.array().tanh(); };
    IndexState state = random_state(1, 4);
    const auto value = [&] { return mean_square(link(x * state.direction) - y); };
    const IndexGradient found = gradient_of(*known_link_loss({x, 1, y}, link), state);
    EXPECT_NEAR(found.loss, value(), 1e-5);
    EXPECT_LT(gap(found.direction, differences(state.direction, value)), 1e-3);
}

TEST(Population, MatchesMonteCarloAndFiniteDifferences) {
    const RunData data(spec_of(index_problem + "d=2; n=100000; noise=0.3").problem(), 1, 0);
    const Points& x = data.train().x;
    const Vector y = data.train().labels();
    const auto expect_mean = [&](double found, const Vector& residuals) {
        const Vector squares = residuals.cwiseAbs2();
        const double variance = mean_square(squares) - squares.mean() * squares.mean();
        EXPECT_NEAR(found, squares.mean(), 4 * std::sqrt(variance / 100000));
    };
    for (const double smoothing : {1.0, 0.8}) {
        IndexState state = random_state(11, 2, smoothing);
        Population population(*data.problem().truth(), 0.09, state.neurons);
        for (const double m : {-0.6, 0.95}) {
            SCOPED_TRACE(fmt::format("m = {}, smoothing {}", m, smoothing));
            state.direction << m, std::sqrt(1 - m * m);
            const Matrix design = features(state.neurons, x * state.direction);
            const IndexGradient found = gradient_of(population, state);
            expect_mean(found.loss, design * state.c - y);
            const auto value = [&] { return population.loss(state.direction[0], state.c); };
            EXPECT_LT(gap(found.direction, differences(state.direction, value)), 1e-7);
            EXPECT_LT(gap(found.c, differences(state.c, value)), 1e-7);
            const Vector best = dense_least_norm(design, y, 1e-3 * 100000);
            expect_mean(population.landscape(m, 1e-3) - 1e-3 * best.squaredNorm(), design * best - y);

            const auto known = known_link_population_loss(*data.problem().truth(), 0.09);
            expect_mean(gradient_of(*known, state).loss, data.problem().truth()->along_line(x * state.direction) - y);
            const Vector slopes = differences(state.direction, [&] { return gradient_of(*known, state).loss; });
            EXPECT_LT(gap(gradient_of(*known, state).direction, slopes), 1e-7);
        }
    }
}

TEST(Population, TheLandscapeFallsWithTheCorrelation) {
    const std::vector<double> m = to_list(Vector::LinSpaced(41, -1, 1));
    for (const int s : {1, 2, 3}) {
        const FitSpec options =
            spec_of(index_problem + fmt::format("p=200; ridge=1e-7; normalize=true; drop_below={}", s));
        const Landscape landscape = options.learner().shared_direction->landscape(options.problem(), {1, 0}, m, {});
        for (int k = 0; k < 41; ++k) {
            EXPECT_NEAR(landscape.own[k], landscape.ideal[k], 5e-3) << m[k];
            if (k == 20) continue;
            EXPECT_LT(landscape.own[k], landscape.own[k < 20 ? k + 1 : k - 1]) << "s = " << s << ", m = " << m[k];
        }
        EXPECT_NEAR(landscape.ideal[20], 1.01, 1e-9);
        EXPECT_NEAR(landscape.ideal[40], 0.01, 1e-4);
    }
}

TEST(Population, WiderLayersAndSmallerRidgesApproximateBetter) {
    const auto error = [](const char* text) {
        const FitSpec spec = spec_of(index_problem + text);
        return spec.learner().shared_direction->approximation_error(spec.problem(), {1, 0});
    };
    EXPECT_LT(error("p=200"), error("p=10") / 10);
    EXPECT_LT(error("p=200"), error("p=200; refit_ridge=0.01") / 10);
}

struct Trained {
    explicit Trained(const std::string& text, int run = 0)
        : options(spec_of(index_problem + text)),
          trial(1, run),
          row(trial.fit(options, {work::internals})),
          fit(finished(trial)),
          data(*trial.data()) {
        const Matrix& neurons = fit.internals.arrays.at("neurons").values;
        start = {{neurons.col(0), neurons.col(1), options.values().number("smoothing")},
                 neurons.col(2),
                 fit.internals.arrays.at("direction").values.col(0)};
    }

    FitSpec options;
    Trial trial;
    Row row;
    const Fit& fit;
    const RunData& data;
    IndexState start;
};

// Where no direction fits, as for x1*x2, descent is chaotic and magnifies rounding, so that case takes few steps.
TEST(SingleIndex, FollowsPlainDescentAndRefit) {
    for (const char* text :
         {"", "n=1", "p=1", "d=50; n=65; p=101", "inputs=sphere", "refit=off; ridge=0.1; step_ratio=3", "smoothing=0.8",
          "train_biases=true; step_ratio=10", "start_nonzeros=4; start_norm=2", "refit=fresh; refit_n=77; refit_p=30",
          "truth=x1*x2; refit_ridge=0.01; steps=50", "steps=0; refit_ridge=0"}) {
        SCOPED_TRACE(text);
        const Trained found(std::string("scale_labels=false; ") + text);
        const SingleIndexModel& index = dynamic_cast<const SingleIndexModel&>(found.options.learner());
        const double scale = found.data.problem().on_sphere() ? std::sqrt(found.data.problem().d()) : 1;
        const auto loss = plain_loss({found.data.train().x, scale, found.data.train().labels()});
        IndexState state = found.start;
        for (int t = 0; t < index.steps; ++t) {
            const IndexGradient gradient = gradient_of(*loss, state);
            const Vector tangent = gradient.direction - gradient.direction.dot(state.direction) * state.direction;
            state.direction = (state.direction - 0.25 * tangent).normalized();
            if (t < 40) continue;
            state.c -= 0.25 / index.step_ratio * (gradient.c + 2 * index.ridge * state.c);
            if (index.train_biases) state.neurons.biases -= 0.25 / index.step_ratio * gradient.biases;
        }
        const Points test = scale * found.data.test().x;
        EXPECT_NEAR(found.row.metrics[metric::test_mse_before_refit] /
                        mean_square(output(state, test) - found.data.test().truth),
                    1, 1e-3);
        if (index.refit != SingleIndexModel::Refit::off) {
            const Sample sample =
                index.refit == SingleIndexModel::Refit::fresh ? found.data.fresh(77) : found.data.train();
            if (index.refit == SingleIndexModel::Refit::fresh)
                state.neurons = IndexNeurons::draw(found.data.id(), 30, index.tau, index.smoothing);
            state.c = dense_least_norm(features(state.neurons, scale * sample.x * state.direction), sample.labels(),
                                       index.refit_ridges[0] * static_cast<double>(sample.x.rows()));
        }
        EXPECT_LT(gap(found.fit.test, output(state, test)), 1e-3);
        EXPECT_NEAR(found.row.metrics[metric::correlation], std::abs(state.direction[0]), 1e-3);
        EXPECT_NEAR(found.row.metrics[metric::train_mse],
                    mean_square(output(state, scale * found.data.train().x) - found.data.train().labels()), 1e-4);
    }
}

TEST(SingleIndex, TheShortRefitSystemHasTheSameMinimiser) {
    const IndexNeurons neurons = random_state(41, 2).neurons;
    for (const Index n : {1, 2, 30, 1000}) {
        const Vector u = gaussian_matrix(n, 1, 1);
        const Vector y = gaussian_matrix(n, 1, 2);
        const RefitSystem system = refit_system(neurons, u, y);
        EXPECT_LE(system.features.rows(), 84);
        EXPECT_LT(gap(dense_least_norm(system.features, system.labels, 1e-9),
                      dense_least_norm(features(neurons, u), y, 1e-9)),
                  1e-6)
            << n;
    }
}

TEST(SingleIndex, ASparseStartHasItsSupportAndNorm) {
    const Trained found("scale_labels=false; start_nonzeros=4; start_norm=2; steps=0");
    EXPECT_EQ((found.start.c.array() != 0).count(), 4);
    EXPECT_NEAR(found.start.c.norm(), 2, 1e-14);
    EXPECT_EQ(row_of(index_problem + "start_nonzeros=22").status, Status::not_applicable);
}

TEST(SingleIndex, TuningChoosesTheBestOnTheNamedData) {
    for (const bool on_test : {false, true}) {
        const Trained tuned(
            fmt::format("step_size=[1e-4, 0.25, 1e6]; ridge=[1e-4, 1]; refit_ridge=[1e-7, 1e-4, 1]; tune_on={}",
                        on_test ? "test" : "validation"));
        const Sample judge = on_test ? tuned.data.test() : tuned.data.validation();
        double least = INFINITY;
        std::vector<double> best;
        for (const double step : {1e-4, 0.25}) {
            for (const double ridge : {1e-4, 1.0}) {
                for (const double refit : {1e-7, 1e-4, 1.0}) {
                    const Trained one(fmt::format("step_size={}; ridge={}; refit_ridge={}", step, ridge, refit));
                    const double error = mean_square(one.fit.predict(judge.x) - judge.labels());
                    if (error < least) best = {step, ridge, refit, one.row.metrics[metric::test_mse]};
                    least = std::min(least, error);
                }
            }
        }
        const Metrics& found = tuned.row.metrics;
        EXPECT_EQ(best, (std::vector{found[metric::chosen("step_size")], found[metric::chosen("ridge")],
                                     found[metric::chosen("refit_ridge")], found[metric::test_mse]}));
    }
}

TEST(SingleIndex, OneSolverForAllCandidatesAgreesWithOneForEach) {
    const auto sweep = [] {
        Trial trial(1, 0);
        std::vector<Row> rows;
        for (const char* steps : {"steps=50", "steps=90"})
            rows.push_back(trial.fit(
                spec_of(index_problem + "step_size=[1e6, 0.25, 0.1]; ridge=[1e-4, 1]; refit_ridge=[1, 1e-5];" + steps),
                {}));
        return rows;
    };
    const std::vector<Row> together = sweep();
    bool& one_solver = const_cast<Model&>(model_named("single-index")).one_solver_tunes;
    one_solver = false;
    const std::vector<Row> apart = sweep();
    one_solver = true;
    for (const int k : {0, 1}) {
        EXPECT_EQ(apart[k].status, Status::ok);
        EXPECT_TRUE(same_bits(together[k], apart[k]));
    }
}

TEST(SingleIndex, TheScheduleIsThatOfTheProposition) {
    const double beta = 0.75 / 3.25;
    EXPECT_NEAR(row_of(index_problem + "truth=u^2; refit_ridge=schedule; step_size=0.01")
                    .metrics[metric::chosen("refit_ridge")],
                std::pow(0.01 * 4 / (4 * 131), 1 / (beta + 1)), 1e-12);
    EXPECT_EQ(row_of(index_problem + "truth=u; refit_ridge=schedule").status, Status::failed);
}

TEST(SingleIndex, AKnownLinkNeedsOnlyTheDirection) {
    for (const char* text :
         {"", "population=true", "inputs=sphere; truth=tanh(3*u)", "inputs=sphere; d=2; truth=tanh(2*u)"}) {
        const Row row =
            row_of(fmt::format("{} truth=tanh(u); known_link=true; noise=0; steps=1000; {}", index_problem, text));
        EXPECT_GT(row.metrics[metric::correlation], 1 - 1e-8) << text;
        EXPECT_LT(row.metrics[metric::test_mse], 1e-8) << text;
    }
    EXPECT_EQ(row_of(index_problem + "truth=x1*x2; known_link=true").status, Status::not_applicable);
}

TEST(SingleIndex, AnAlignedStartPullsTowardsTheTruth) {
    for (int run = 0; run < 8; ++run) {
        const std::string text = "truth=hermite(3,u); population=true; aligned_start=true; steps=20; refit=off";
        const Trained found(text, run);
        EXPECT_GT(found.start.direction[0], 0);
        EXPECT_GT(found.row.metrics[metric::correlation], found.start.direction[0]) << run;
    }
}

TEST(SingleIndex, PopulationDescentFindsTheDirection) {
    const Row row =
        row_of(index_problem + "population=true; p=100; drop_below=1; normalize=true; steps=5000; test_points=4096");
    EXPECT_GT(row.metrics[metric::correlation], 0.999);
    EXPECT_LT(row.metrics[metric::test_mse], 0.005);
    EXPECT_NEAR(row.metrics[metric::train_mse], row.metrics[metric::test_mse] + 0.01, 0.001);
    EXPECT_EQ(row_of(index_problem + "population=true; inputs=sphere").status, Status::not_applicable);
}

TEST(SingleIndex, AHugeStepWithRidgeDiverges) {
    for (const char* text : {"", "smoothing=0.5", "population=true", "train_biases=true", "step_size=1e12"}) {
        const Row row = row_of(fmt::format("{} step_size=1000; ridge=1; {}", index_problem, text));
        EXPECT_EQ(row.status, Status::diverged) << text;
        EXPECT_TRUE(mentions(row.message, "smaller step_size"));
    }
}

}  // namespace
}  // namespace descent
