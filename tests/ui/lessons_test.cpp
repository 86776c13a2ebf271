// Checks what each lesson's answers claim against computed numbers on several seeds, and steps through the lessons.
#include "core/learning/fit.hpp"
#include "core/learning/learner.hpp"
#include "core/math/matrix.hpp"
#include "core/quantities/quantities.hpp"
#include "core/report/summary.hpp"
#include "core/run/process_setup.hpp"
#include "core/run/trial.hpp"
#include "core/tasks/run_data.hpp"
#include "core/theory/overlays/overlay.hpp"
#include "tests/data_set.hpp"
#include "tests/ui/claims.hpp"
#include "tests/ui/window_fixture.hpp"
#include "ui/document/opening.hpp"

namespace descent {

TEST_P(Claims, DoubleDescent) {
    turnTo("double-descent", 1);
    EXPECT_GT(at(100), 3 * at(10));
    turnTo("double-descent", 2);
    EXPECT_LT(at(100000), at(10) / 2);
    EXPECT_LT(at(100000, "train_mse"), 1e-12);
    turnTo("double-descent", 3);
    EXPECT_LT(at(100, "rank"), 50);
    EXPECT_GT(at(25, "train_mse"), 1e-3);
    EXPECT_GT(at(150, "train_mse"), 1e-6);
    EXPECT_LT(at(500, "train_mse"), 1e-12);
    const std::vector<double> widths{10, 25, 50, 100, 150, 200, 300, 500, 1000, 2000};
    const double peak = std::ranges::max(widths, {}, [this](double p) { return at(p); });
    EXPECT_GE(peak, 100);
    EXPECT_LE(peak, 300);
    turnTo("double-descent", 4);
    EXPECT_GT(at(150, "weight_norm"), 3 * std::max(at(10, "weight_norm"), at(100000, "weight_norm")));
    turnTo("double-descent", 5);
    EXPECT_GT(with(1000, "n", 150.0), 3 * at(1000));
    turnTo("double-descent", 6);
    EXPECT_NEAR(at(100000), 4, 0.05);
    EXPECT_LT(at(100000, "test_mse", 1), 0.1);
}

TEST_P(Claims, LearnableFunctions) {
    turnTo("learnable-functions", 1);
    EXPECT_LT(with(320, "truth", "sin(4*theta)"), 1e-4);
    EXPECT_GT(with(100, "truth", "sin(4*theta)"), at(100));
    EXPECT_GT(with(320, "truth", "sin(3*theta)"), 0.5);
    turnTo("learnable-functions", 2);
    EXPECT_GT(at(100), 0.55);
    turnTo("learnable-functions", 3);
    EXPECT_GT(at(320), 1.0 / 32);
    EXPECT_LT(at(320), 5.0 / 16 / 3);
    turnTo("learnable-functions", 4);
    EXPECT_LT(with(100, "bias", true), 0.01);
    turnTo("learnable-functions", 5);
    EXPECT_NEAR(std::log10(at(320, "test_mse", 2) / at(32)), 0, 1.2);
    EXPECT_GT(at(40, "test_mse", 2), 30 * at(40));
    turnTo("learnable-functions", 6);
    EXPECT_LT(at(100), 0.1);
    EXPECT_NEAR(with(100, "d", 30.0), 1, 0.25);
    const FitSpec high = study.spec(0, {{"d", 30.0}});
    EXPECT_NEAR(with(100, "d", 30.0), overlay_named("learning_curve").as<Height>()->at({high, 1, 1, {}, 100}), 0.15);
}

TEST_P(Claims, Noise) {
    turnTo("noise", 1);
    EXPECT_LT(at(150), at(30));
    EXPECT_GT(with(150, "noise", 0.2), 100 * at(150));
    turnTo("noise", 2);
    EXPECT_GT(at(150, "noise_mse"), 30 * at(150, "bias_mse"));
    EXPECT_NEAR(at(150, "noise_mse", 0, {{"noise", 0.4}}) / at(150, "noise_mse"), 4, 1e-6);
    EXPECT_EQ(at(150, "bias_mse", 0, {{"noise", 0.4}}), at(150, "bias_mse"));
    turnTo("noise", 3);
    EXPECT_NEAR(at(100000), 0.04, 0.015);
    turnTo("noise", 4);
    EXPECT_NEAR(at(320, "noise_mse"), 0.04, 0.015);
    EXPECT_LT(at(320, "bias_mse"), at(40, "bias_mse") / 30);
    turnTo("noise", 5);
    EXPECT_LT(with(150, "ridge", 1e-4), at(150) / 10);
    EXPECT_LT(with(100000, "ridge", 1e-4), at(100000));
    EXPECT_GT(with(100000, "ridge", 0.1), 5 * at(100000));
    turnTo("noise", 6);
    EXPECT_LT(at(100), std::min({at(3), at(10000), at(100000), at(100, "test_mse", 1)}));
}

TEST_P(Claims, HiddenDirection) {
    turnTo("hidden-direction", 1);
    EXPECT_GT(at(20), 0.7);
    EXPECT_GT(at(200, "correlation"), 0.9);
    turnTo("hidden-direction", 2);
    EXPECT_GT(at(500, "correlation"), 2 / std::sqrt(10));
    EXPECT_GT(at(500), 0.7);
    EXPECT_LT(at(10000), 0.02) << "it ends on the link, of which a straight line misses a third";
    turnTo("hidden-direction", 3);
    const std::vector<double> loss =
        study.resolved(0)
            .learner()
            .shared_direction
            ->landscape(study.resolved(0).stated_problem(), {study.seed, 0}, {0, 0.2, 0.4, 0.6, 0.8, 1}, {})
            .own;
    ASSERT_EQ(loss.size(), 6U);
    EXPECT_TRUE(std::is_sorted(loss.rbegin(), loss.rend()));
    turnTo("hidden-direction", 4);
    EXPECT_GT(at(300, "correlation"), 0.9);
    EXPECT_LT(at(300, "correlation", 0, {{"drop_below", 3.0}}), 0.5);
    turnTo("hidden-direction", 5);
    for (const auto& [curve, d] : {std::pair(0, 5), std::pair(1, 15), std::pair(2, 45)}) {
        EXPECT_LT(at(2 * d, "correlation", curve), 0.9);
        EXPECT_GT(at(15 * d, "correlation", curve), 0.9);
    }
    turnTo("hidden-direction", 6);
    EXPECT_LT(at(1000), at(1000, "test_mse_before_refit") / 3);
}

TEST_P(Claims, LazyOrRich) {
    turnTo("lazy-or-rich", 1);
    EXPECT_GT(at(800), 0.3);
    turnTo("lazy-or-rich", 2);
    EXPECT_LT(at(800, "test_mse", 1), at(800) / 5);
    turnTo("lazy-or-rich", 3);
    EXPECT_LT(at(2), 0.01);
    EXPECT_GT(at(20), 5 * at(20, "test_mse", 1));
    turnTo("lazy-or-rich", 4);
    EXPECT_GT(at(3200), 3 * at(100, "test_mse", 1));
    turnTo("lazy-or-rich", 5);
    EXPECT_GT(at(800, "test_mse", 1), 0.4);
    EXPECT_LT(at(800), 0.1);
    EXPECT_LT(at(800), at(800, "test_mse", 1) / 3);
    EXPECT_LT(at(800, "test_mse", 2), at(800) / 2);
}

TEST_P(Claims, Textbook) {
    turnTo("textbook", 1);
    const std::vector<double> sizes = study.sweeps[0].grid();
    EXPECT_NEAR(std::ranges::min(sizes, {}, [this](double p) { return at(p); }), 5, 1);
    EXPECT_GT(std::min(at(1), at(12)), 10 * at(5));
    for (const double p : {1, 4, 8}) EXPECT_LT(at(p + 4, "train_mse"), at(p, "train_mse"));
    turnTo("textbook", 2);
    EXPECT_GT(at(1, "bias_squared"), 5 * at(1, "variance"));
    EXPECT_GT(at(9, "variance"), 5 * at(9, "bias_squared"));
    EXPECT_GT(at(9, "variance"), 3 * at(4, "variance"));
    turnTo("textbook", 3);
    const std::map<double, double> errors = along("test_mse");
    EXPECT_EQ(std::ranges::max_element(errors, {}, [](const auto& point) { return point.second; })->first, 15);
    for (const double p : {2, 4, 6, 8}) EXPECT_LT(errors.at(300), errors.at(p));
    turnTo("textbook", 4);
    EXPECT_GT(std::min(at(1), at(167)), 2 * at(8));
    EXPECT_LT(at(10000), at(8) / 2);
    EXPECT_GT(at(60, "train_mse"), 1e-4);
    EXPECT_LT(at(464, "train_mse"), 1e-12);
    turnTo("textbook", 5);
    EXPECT_LT(with(167, "noise", 0.0), at(167) / 20);
    turnTo("textbook", 6);
    EXPECT_LT(at(167, "test_mse", 1), std::min(at(167) / 10, at(8, "test_mse", 1)));
    EXPECT_NEAR(at(167, "test_mse", 1) / at(10000, "test_mse", 1), 1, 0.3);
    turnTo("textbook", 7);
    EXPECT_GT(std::min(at(1e-9), at(10)), 5 * at(1e-3));
}

TEST_P(Claims, Classes) {
    const auto wrong = [this](double x, int curve = 0, const Overrides& changes = {}) {
        return at(x, "test_error", curve, changes);
    };
    turnTo("classes", 1);
    EXPECT_EQ(at(1000, "train_error"), 0);
    EXPECT_GT(wrong(1000), 1.5 * wrong(8));
    turnTo("classes", 2);
    const auto supportVectors = [this](double ridge) {
        Trial trial(study.seed, 0);
        trial.fit(study.spec(0, {{"ridge", ridge}}), {});
        return trial.last_fit()->support.size();
    };
    EXPECT_GT(supportVectors(0.03), supportVectors(0.001) + 10);
    EXPECT_LT(wrong(0.003), std::min(wrong(1e-7) / 2, wrong(1)));
    turnTo("classes", 3);
    const auto withOneMore = [this](int curve, const NumberRows::Row& row) {
        const RunData data(study.spec(0, {}).problem(), study.seed, 0);
        std::vector<NumberRows::Row> rows = {row};
        for (Index k = 0; k < data.train().x.rows(); ++k)
            rows.push_back({data.train().x(k, 0), data.train().x(k, 1), data.train().truth[k]});
        Trial trial(study.seed, 0);
        trial.fit(study.spec(curve, {{"samples", NumberRows(rows)}}), {});
        return Vector(trial.last_fit()->test.normalized());
    };
    const auto turn = [&](int curve, const NumberRows::Row& to) {
        return (withOneMore(curve, to) - withOneMore(curve, {3, 0, 1})).norm();
    };
    // The sample's side has two far corners, and which of them turns the boundary more depends on the other samples.
    EXPECT_GT(std::max(turn(0, {5, 5, 1}), turn(0, {5, -5, 1})), 0.1);
    for (const double height : {-5.0, 5.0}) {
        EXPECT_GT(turn(0, {5, height, 1}), 0.05);
        EXPECT_LT(turn(1, {5, height, 1}), 1e-3);
    }
    for (const int curve : {0, 1}) EXPECT_GT(turn(curve, {-5, 5, 1}), 0.05);
    turnTo("classes", 4);
    EXPECT_GT(wrong(80, 1), std::max(wrong(30, 1), wrong(200, 1)));
    EXPECT_LT(wrong(80, 1), wrong(200) - 0.1);
    EXPECT_EQ(at(120, "train_error", 1), 0);
    EXPECT_GT(at(70, "train_error", 1, {{"label_noise", 0.2}}), 2 * at(70, "train_error", 1));
    turnTo("classes", 5);
    EXPECT_NEAR(study.resolved(0).task().least_error(), 0.067, 5e-4);
    EXPECT_NEAR(wrong(3000), 0.07, 0.006);
    turnTo("classes", 6);
    EXPECT_EQ(at(10, "train_error"), 0);
    const double largest = at(10, "margin", 0, {{"solver", std::string("exact")}});
    EXPECT_LT(at(10, "margin"), 0.7 * largest);
    EXPECT_NEAR(at(1e5, "margin") / largest, 0.95, 0.05);
    EXPECT_GT(at(1e5, "test_loss"), 1.5 * at(10, "test_loss"));
}

TEST_P(Claims, BenignOverfitting) {
    turnTo("benign-overfitting", 1);
    for (const double n : {80, 640}) EXPECT_NEAR(at(n), 0.185, 0.065);
    turnTo("benign-overfitting", 2);
    EXPECT_GT(at(40, "test_mse", 1), 10 * std::max(at(40), at(10, "test_mse", 1)));
    turnTo("benign-overfitting", 3);
    EXPECT_LT(at(640), std::min(at(160) / 3, 0.25 / 4));
    EXPECT_LT(at(640, "train_mse"), 1e-12);
    turnTo("benign-overfitting", 4);
    EXPECT_LT(at(160, "noise_mse"), at(2, "noise_mse") / 5);
    EXPECT_GT(at(160, "bias_mse"), 10 * at(10, "bias_mse"));
    turnTo("benign-overfitting", 5);
    EXPECT_GT(at(2), 5 * at(2, "test_mse", 1));
    for (const double d : {20, 160}) EXPECT_NEAR(at(d) / at(d, "test_mse", 1), 1, 0.1);
}

TEST_P(Claims, RealData) {
    const auto wrong = [this](double x, int curve = 0) { return at(x, "test_error", curve); };
    turnTo("real-data", 1);
    if (lacks_its_data(study)) GTEST_SKIP() << "the data set is not installed";
    EXPECT_NEAR(wrong(500), 0.2, 0.04);
    turnTo("real-data", 2);
    EXPECT_GT(wrong(300), 0.75);
    EXPECT_LT(wrong(2000), wrong(100));
    turnTo("real-data", 3);
    EXPECT_GT(wrong(300), 2 * wrong(100));
    turnTo("real-data", 4);
    EXPECT_GT(wrong(2000, 1), wrong(2000));
    EXPECT_LT(wrong(2000, 1), std::min(0.5, wrong(300, 1) / 2));
    EXPECT_EQ(at(2000, "train_error", 1), 0);
    turnTo("real-data", 5);
    EXPECT_LT(wrong(300, 1), wrong(100, 1));
    EXPECT_LT(wrong(2000, 1), wrong(300, 1));
}

TEST_P(Claims, FeatureLearning) {
    turnTo("feature-learning", 1);
    EXPECT_NEAR(at(800), 0.45, 0.1);
    turnTo("feature-learning", 2);
    EXPECT_GT(std::min(at(100), at(100, "test_mse", 1)), 0.9);
    EXPECT_LT(at(800), at(800, "test_mse", 1) / 2);
    turnTo("feature-learning", 3);
    Trial trial(study.seed, 0);
    trial.fit(study.spec(0, {{"steps", 100.0}}), {work::internals});
    const Points& neurons = trial.last_fit()->internals.trained;
    const double off_diagonals = (neurons.col(0).cwiseAbs() - neurons.col(1).cwiseAbs()).squaredNorm();
    EXPECT_LT(off_diagonals, 0.1 * neurons.leftCols(2).squaredNorm()) << "it is 0.36 for random directions";
    turnTo("feature-learning", 4);
    EXPECT_GT(at(0.01), at(0.01, "test_mse", 1));
    EXPECT_LT(at(2), at(0.01) / 4);
    turnTo("feature-learning", 5);
    const std::vector<double> steps = study.sweeps[0].grid();
    const auto found = [&](const std::string& input) {
        return std::ranges::find_if(steps, [&](double step) { return at(step, input) > 0.9; }) - steps.begin();
    };
    EXPECT_LT(found("correlation_1"), found("correlation_2"));
    EXPECT_LT(found("correlation_2"), found("correlation_3"));
    EXPECT_LT(found("correlation_3"), std::ssize(steps));
}

INSTANTIATE_TEST_SUITE_P(Seeds, Claims, testing::Values(1, 2, 3));

TEST_F(Window, PinsStayFromStepToStepButNotIntoAnotherLesson) {
    open();
    trigger("lesson.noise");
    press(QKeySequence(Qt::Key_PageDown));
    press(QKeySequence("Ctrl+I"));
    const std::vector<Pin> pins = study().view.pins;
    ASSERT_EQ(pins.size(), 1U);
    for (int turn = 0; turn < 3; ++turn) press(QKeySequence(Qt::Key_PageDown));
    EXPECT_EQ(text("lesson.title"), "Two parts");
    EXPECT_TRUE(study().view.pins == pins);
    trigger("lesson.textbook");
    EXPECT_TRUE(study().view.pins.empty());
}

TEST_F(Window, PageKeysMoveThroughEveryLessonWithOnlyItsControls) {
    open();
    for (const std::string& name : lessonNames()) {
        const Lesson lesson = openLesson(name);
        EXPECT_GE(lesson.steps.size(), 5U);
        EXPECT_LE(lesson.steps.size(), 8U);
        if (lacks_its_data(lesson.steps.front().study)) continue;
        trigger(QString::fromStdString("lesson." + name));
        for (const LessonStep& step : lesson.steps) {
            SCOPED_TRACE(step.title);
            if (step.guess) press(QKeySequence(Qt::Key_PageDown));
            EXPECT_EQ(text("lesson.title"), step.title);
            EXPECT_TRUE(study().same_work(step.study));
            for (const char* key :
                 {"truth", "n", "p", "d", "noise", "ridge", "bias", "steps", "drop_below", "refit", "curves"}) {
                EXPECT_EQ(find(key)->isVisible(), std::ranges::count(step.controls, key) > 0) << key;
            }
            press(QKeySequence::Undo);
            EXPECT_TRUE(study().same_work(step.study));
            EXPECT_FALSE(find("lesson.answer")->isVisible());
            press(QKeySequence(Qt::Key_PageDown));
            EXPECT_TRUE(find("lesson.answer")->isVisible());
            press(QKeySequence(Qt::Key_PageDown));
        }
        EXPECT_EQ(text("lesson.title"), "What was learned");
        EXPECT_EQ(std::size_t(find<QLabel>("lesson.text")->text().count("<li")), lesson.learned.size());
        press(QKeySequence(Qt::Key_PageUp));
        EXPECT_EQ(text("lesson.title"), lesson.steps.back().title);
    }
    click("lesson.leave");
    EXPECT_TRUE(find("model")->isVisible());
}

}  // namespace descent
