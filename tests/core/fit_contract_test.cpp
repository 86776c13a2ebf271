// What every task, loss, optimiser and probe in the lists must hold to.
#include <fmt/format.h>

#include "core/io/result_tables.hpp"
#include "core/io/study_file.hpp"
#include "core/learning/minimisers/training.hpp"
#include "core/quantities/quantities.hpp"
#include "core/run/runner.hpp"
#include "core/tasks/classes.hpp"
#include "core/tasks/data/data_settings.hpp"
#include "core/views/inspector/run_view.hpp"
#include "tests/core/support.hpp"

namespace descent {
namespace {

const std::string small_fit = "n=12; p=2; steps=40; warmup=5; test_points=20; truth=u+0.5*u^2; ";

/// Each way of training that reads `key`, with that value.
std::vector<std::string> trained_with(const std::string& key, const std::string& value, const std::string& task = {}) {
    std::vector<std::string> out;
    for (const Model& model : models()) {
        for (const auto& [other, way] : {std::pair{"", ""},
                                         {"solver", "gd"},
                                         {"solver", "sgd"},
                                         {"batch", "1"},
                                         {"batch", "5"},
                                         {"bias", "true"}}) {
            const std::string text = fmt::format("{}{}model={}; {}={}{}", small_fit, task, model.key, key, value,
                                                 *other == 0 ? "" : fmt::format("; {}={}", other, way));
            const Resolved values = values_of(text);
            if (values.reads(key) && values.learner().steps && (*other == 0 || values.reads(other)))
                out.push_back(text);
        }
    }
    EXPECT_FALSE(out.empty()) << key;
    return out;
}

/// The study's runs as CSV, after checking that they come back unchanged from a saved file.
std::string csv_after_saving(const Study& study) {
    const Results results = Runner(1).run(study);
    const StudyFile file = read_study(study_text(study, results));
    const std::string csv = runs_csv(study, results);
    EXPECT_EQ(runs_csv(file.study, Runner(1).run(file.study, {.saved = {file.results}, .known_only = true})), csv);
    return csv;
}

/// A curve for each word of the setting must get a label and numbers of its own.
void expect_a_curve_of_its_own(const std::string& key, const std::string& word, const std::string& label) {
    Study study =
        study_with(R"("settings": {"n": 12, "p": 4, "steps": 20, "noise": 3, "test_points": 20, "task": "classes"},
                                "curves": [{"model": "two-layer"}], "runs": 1)");
    const std::vector<std::string>& words = setting_named(key).words;
    study.vary(0, key, {words.begin(), words.end()});
    EXPECT_TRUE(mentions(csv_after_saving(study), label));
    const Row own = Trial(1, 0).fit(study.spec(std::ranges::find(words, word) - words.begin(), {}), {});
    int alike = 0;
    for (std::size_t k = 0; k < words.size(); ++k)
        alike += same_bits(own, Trial(1, 0).fit(study.spec(k, {}), {})) ? 1 : 0;
    EXPECT_EQ(alike, 1);
}

class EveryTask : public testing::TestWithParam<std::string> {
protected:
    const ScratchFile file{made_table(10000, 3, 3)};
    const std::string task =
        GetParam() == inputs_from_files ? file.settings() : "inputs=" + GetParam() + "; modulus=71; ";
};

TEST_P(EveryTask, DrawsWhatItSaysOfItself) {
    const Problem problem = spec_of(task + "n=4000; test_points=2000").problem();
    const RunData data(problem, 1, 0);
    for (const Sample* sample : {&data.train(), &data.test()}) {
        ASSERT_EQ(sample->x.cols(), problem.d());
        ASSERT_EQ(sample->labels().size(), sample->x.rows() * problem.outputs());
        EXPECT_NEAR(sample->x.rowwise().squaredNorm().mean() / problem.task->mean_square_length(), 1, 0.1);
        EXPECT_NEAR(data.square_error(sample->truth) / problem.task->null_risk(), 1, 0.2);
        const std::vector<double> values = data.values_of(sample->truth);
        if (const int classes = problem.task->classes(); classes > 0) {
            EXPECT_EQ(std::ssize(std::set(values.begin(), values.end())), classes);
        }
    }
    EXPECT_EQ(data.train().x.rows(), 4000);
    EXPECT_EQ(RunData(problem, 1, 0).train().x, data.train().x);
    EXPECT_NE(RunData(problem, 1, 1).train().x, data.train().x);
    EXPECT_NE(data.test().x.topRows(50), data.train().x.topRows(50));
    Problem smaller = problem;
    smaller.n = 50;
    const RunData fewer(smaller, 1, 0);
    EXPECT_EQ(fewer.train().x == data.train().x.topRows(50) && gap(fewer.test().x, data.test().x) == 0,
              problem.task->samples_are_nested());
}

TEST_P(EveryTask, IsFittedAndShownByEveryModelOrSaysWhyNot) {
    int fitted = 0;
    for (const Model& model : models()) {
        const FitSpec spec = spec_of(small_fit + task + "modulus=5; model=" + model.key);
        SCOPED_TRACE(spec.signature());
        const Row row = Trial(1, 0).fit(spec, {});
        ASSERT_EQ(row.status, spec.why_not_applicable().empty() ? Status::ok : Status::not_applicable) << row.message;
        if (row.status != Status::ok) continue;
        ++fitted;
        EXPECT_EQ(std::isnan(row.metrics[metric::test_error]), spec.problem().task->classes() == 0);
        for (const InspectorView& view : inspector_views()) {
            if (view.page == InspectorView::Page::table_of_runs) continue;
            const RunView shown = view_run({spec, 1, 0, "#0072b2"}, view);
            EXPECT_FALSE(shown.figure.panels.empty() && shown.figure.notes.empty() && shown.text.empty()) << view.key;
        }
    }
    EXPECT_GT(fitted, 5);
}

TEST_P(EveryTask, ReachesTheCsvAndSavedResults) {
    Study study = study_with(R"("settings": {"n": 12, "p": 4, "test_points": 20}, "runs": 2)");
    study.set("inputs", GetParam());
    if (GetParam() == inputs_from_files) study.set("data", file.path());
    const std::string csv = csv_after_saving(study);
    EXPECT_TRUE(mentions(csv, ",1,ok,"));
    EXPECT_EQ(csv.find("test_error") != std::string::npos, study.resolved(0).task().classes() > 0);
}

INSTANTIATE_TEST_SUITE_P(Contract, EveryTask, testing::ValuesIn(setting_named("inputs").words), test_name);

class EveryLoss : public testing::TestWithParam<std::string> {
protected:
    const Loss& loss = loss_named(GetParam());
};

TEST_P(EveryLoss, HasTheDerivativesOfItsValue) {
    const Matrix labels = gaussian_matrix(200, 1, 2).cwiseSign();
    Matrix outputs = 2 * gaussian_matrix(200, 1, 1);
    Matrix slopes = outputs;
    loss.differentiate(slopes, labels);
    const double value = loss.value(outputs, labels);
    constexpr double step = 1e-4;
    double curvature = 0;
    for (Index k = 0; k < outputs.size(); ++k) {
        const double centre = std::exchange(outputs(k), outputs(k) + step);
        const double above = loss.value(outputs, labels);
        outputs(k) = centre - step;
        const double below = loss.value(outputs, labels);
        outputs(k) = centre;
        EXPECT_NEAR(slopes(k), (above - below) / (2 * step), 1e-4);
        curvature = std::max(curvature, (above - 2 * value + below) / (step * step));
    }
    // A loss of straight pieces has none to measure.
    if (curvature > 0.001) {
        EXPECT_NEAR(curvature, loss.largest_curvature, 0.02);
    }
    EXPECT_EQ(loss.quadratic, std::abs(value - (outputs - labels).squaredNorm()) < 1e-9);
}

TEST_P(EveryLoss, HasTheDerivativesOfItsValueInSeveralOutputs) {
    const Matrix labels = to_outputs({0, 1, 2, 3, 1}, 4).reshaped(5, 4);
    const Matrix outputs = 2 * gaussian_matrix(5, 4, 1);
    Matrix slopes = outputs;
    loss.differentiate(slopes, labels);
    for (Index k = 0; k < outputs.size(); ++k) {
        const Matrix step = 1e-5 * Vector::Unit(20, k).reshaped(5, 4);
        EXPECT_NEAR(slopes(k), (loss.value(outputs + step, labels) - loss.value(outputs - step, labels)) / 2e-5, 1e-7);
    }
}

TEST_P(EveryLoss, FitsNumbersOrSaysThatItNeedsClasses) {
    for (const Model& model : models()) {
        const std::string fit = small_fit + "model=" + model.key + "; loss=" + loss.key;
        const Row row = row_of(fit);
        const bool refuses = loss.needs_classes && values_of(fit).reads("loss");
        EXPECT_EQ(row.status, refuses ? Status::not_applicable : Status::ok) << model.key;
        EXPECT_TRUE(mentions(row.message, refuses ? "loss needs classes" : ""));
    }
}

TEST_P(EveryLoss, FallsInEveryTrainedModel) {
    for (const std::string& text : trained_with("loss", loss.key, loss.needs_classes ? "task=classes; " : "")) {
        const auto after = [&](const std::string& steps) {
            Trial trial(1, 0);
            trial.fit(spec_of(fmt::format("{}; refit=off; steps={}", text, steps)), {});
            return loss.value(finished(trial).predict(trial.data()->train().x), trial.data()->train().labels());
        };
        EXPECT_LT(after("300"), after("0")) << text;
    }
}

TEST_P(EveryLoss, ReachesTheCsvAndSavedResults) {
    expect_a_curve_of_its_own("loss", loss.key, loss.name.substr(1));
}

INSTANTIATE_TEST_SUITE_P(Contract, EveryLoss, testing::ValuesIn(setting_named("loss").words), test_name);

// A copy of the squared loss that hides what it is sends each model down the path that any other loss takes.
TEST(Contract, EveryShortcutForTheSquaredLossGivesThePlainTraining) {
    Loss hidden = losses().front();
    hidden.quadratic = false;
    for (const std::string& way : trained_with("loss", hidden.key)) {
        for (const char* size : {"", "; n=2; ridge=0.01", "; ridge=0.01"}) {
            const std::string text = way + "; noise=0.1; refit=off" + size;
            const FitSpec plain = spec_of(text);
            const_cast<Learner&>(plain.learner()).loss = &hidden;
            Trial fused_trial(1, 0);
            Trial plain_trial(1, 0);
            fused_trial.fit(spec_of(text), {});
            EXPECT_TRUE(std::isnan(plain_trial.fit(plain, {work::error_parts}).metrics[metric::bias_mse]))
                << "it needs the squared loss";
            EXPECT_LT(gap(finished(fused_trial).test, finished(plain_trial).test),
                      plain.learner().shared_direction ? 1e-4 : 1e-9)
                << text;
        }
    }
}

class EveryOptimiser : public testing::TestWithParam<std::string> {
protected:
    const Optimiser& optimiser = part_named<Optimiser>(optimisers(), GetParam(), "optimizer");
};

TEST_P(EveryOptimiser, FindsTheMinimumOfABowl) {
    const Eigen::ArrayXd curvatures{{0.5, 1, 4}};
    Eigen::ArrayXd weights{{1, -2, 0.5}};
    const UpdateRule rule = optimiser.start(3, 0);
    for (int step = 0; step < 3000; ++step) {
        const Eigen::ArrayXd gradient = curvatures * weights;
        rule({weights.data(), gradient.data(), 3, 1, 0.01});
    }
    EXPECT_LT(weights.abs().maxCoeff(), 0.02);
}

TEST_P(EveryOptimiser, IsAdaptiveJustIfItsStepIgnoresTheGradientsSize) {
    const auto first_move = [&](double size) {
        const Vector gradient{{size, -2 * size}};
        Vector weights = Vector::Zero(2);
        optimiser.start(2, 0)({weights.data(), gradient.data(), 2, 1, 1});
        return weights;
    };
    EXPECT_LT(gap(first_move(100), (optimiser.adaptive ? 1 : 100) * first_move(1)), 1e-5);
}

TEST_P(EveryOptimiser, LowersTheTrainingErrorAndReachesTheCsv) {
    for (const std::string& text : trained_with("optimizer", optimiser.key))
        EXPECT_LT(row_of(text + "; steps=300").metrics[metric::train_mse],
                  row_of(text + "; steps=0").metrics[metric::train_mse])
            << text;
    expect_a_curve_of_its_own("optimizer", optimiser.key, optimiser.in_labels);
}

INSTANTIATE_TEST_SUITE_P(Contract, EveryOptimiser, testing::ValuesIn(setting_named("optimizer").words), test_name);

std::vector<std::string> probe_keys() {
    std::vector<std::string> keys;
    for (const Quantity& quantity : quantities()) {
        if (quantity.as<Probe>() != nullptr) keys.push_back(quantity.key);
    }
    return keys;
}

class EveryProbe : public testing::TestWithParam<std::string> {};

TEST_P(EveryProbe, RecordsWhatItMeasuresOnTheFinishedFit) {
    const Quantity& quantity = quantity_named(GetParam());
    const Probe& probe = *quantity.as<Probe>();
    const ScratchFile file(made_table(60, 3, 2));
    int measured = 0;
    for (const Model& model : models()) {
        for (const std::string& task : {std::string(), file.settings()}) {
            const FitSpec spec = spec_of(small_fit + task + "model=" + model.key);
            Trial trial(1, 0);
            const Row row = trial.fit(spec, View{.plots = {{{quantity.key}}}}.extras());
            if (row.status != Status::ok) continue;
            const double expected = probe.applies(spec.problem()) ? probe.measure(finished(trial), *trial.data()) : NAN;
            EXPECT_TRUE(row.metrics[quantity] == expected ||
                        (std::isnan(expected) && std::isnan(row.metrics[quantity])))
                << spec.signature();
            measured += std::isnan(expected) ? 0 : 1;
        }
    }
    EXPECT_GT(measured, 0);
}

INSTANTIATE_TEST_SUITE_P(Contract, EveryProbe, testing::ValuesIn(probe_keys()), test_name);

TEST(Contract, ACostlyProbeIsMeasuredOnlyOnRequestAndBeforeTheSolverGoesOn) {
    const Quantity norm{
        .key = "norm", .work = Work{"norm"}, .source = Probe{[](const Fit& fit, const RunData& /*data*/) {
                                                 return fit.parameters().norm();
                                             }}};
    const QuantityList list = {norm};
    for (const bool asked : {false, true}) {
        Trial trial(1, 0, {}, {"p", 2, 30}, list);
        const Extras extras = asked ? Extras{*norm.work} : Extras{};
        EXPECT_EQ(trial.begin(spec_of("model=random-features; d=5; n=10; p=5"), extras), !asked);
        trial.begin(spec_of("model=random-features; d=5; n=10; p=30"), extras);
        const std::vector<Row> rows = trial.finish();
        ASSERT_EQ(rows.size(), 2U);
        for (const Row& row : rows)
            EXPECT_TRUE(asked ? std::abs(row.metrics[norm] / row.metrics[metric::weight_norm] - 1) < 1e-9
                              : std::isnan(row.metrics[norm]));
    }
}

TEST(Probes, TheTrainingErrorIsAgainstTheLabelsThatTheModelSaw) {
    const ScratchFile file(made_table(100, 3, 2));
    const Row row = row_of(file.settings() + "model=kernel; kernel=laplace; n=60; label_noise=0.3");
    EXPECT_EQ(row.metrics[metric::train_error], 0);
    EXPECT_GT(row.metrics[metric::test_error], 0);
}

TEST(Tuning, ComparesOnLabelsAsNoisyAsTheTrainingOnes) {
    const std::string fit = "model=random-features; d=3; n=12; p=6; noise=1; test_points=4; ridge=";
    for (int run = 0; run < 12; ++run) {
        const auto error = [&](const char* ridge) {
            Trial trial(1, run);
            trial.fit(spec_of(fit + ridge), {});
            const Sample held_out = trial.data()->validation();
            return mean_square(finished(trial).predict(held_out.x) - held_out.truth - held_out.noise);
        };
        EXPECT_EQ(row_of(fit + "[0.01, 0.1]", run).metrics[metric::chosen("ridge")],
                  error("0.01") < error("0.1") ? 0.01 : 0.1)
            << run;
    }
}

TEST(Tasks, ThatReadOneFileDifferentlyShareNoCachedTheory) {
    const ScratchFile file(made_table(600, 4, 0));
    const std::string fit = file.settings() + "model=linear; p=2; n=200; ";
    std::set<double> heights;
    for (const char* reading : {"", "ignore=x1", "target=x4"}) {
        ASSERT_GT(predicted(fit + reading), 0) << reading;
        heights.insert(predicted(fit + reading));
    }
    EXPECT_EQ(heights.size(), 3U);
}

}  // namespace
}  // namespace descent
