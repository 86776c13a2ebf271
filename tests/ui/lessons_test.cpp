// The lessons in the window, and what each step's answer claims, against the computed numbers on several seeds.
#include "core/models/families.hpp"
#include "core/overlays/overlay.hpp"
#include "core/quantities/quantities.hpp"
#include "core/study/summary.hpp"
#include "tests/ui/window_fixture.hpp"

namespace descent {

class Claims : public testing::TestWithParam<int> {
protected:
    void turnTo(const std::string& lesson, int step) {
        study = openLesson(lesson).steps.at(step - 1).study;
        study.seed = GetParam();
    }

    /// What the plot shows for a curve, with these settings changed; they include the swept one.
    double shown(const Overrides& changes, const std::string& quantity = "test_mse", int curve = 0) {
        Study changed = study;
        changed.curves = {study.curves.at(curve)};
        for (const auto& [key, value] : changes) changed.force(key, value);
        const Results results = runner.run(changed);
        EXPECT_EQ(results.plan->cells.size(), 1U);
        return summarise(results, results.plan->cells.front(), quantity_named(quantity), "median").centre;
    }
    double at(double x, const std::string& quantity = "test_mse", int curve = 0, Overrides changes = {}) {
        changes[study.sweeps[0].over] = x;
        return shown(changes, quantity, curve);
    }
    double with(double x, const std::string& key, const Value& value) { return at(x, "test_mse", 0, {{key, value}}); }

    Study study;
    Runner runner;
};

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
    EXPECT_NEAR(with(100, "d", 30.0), overlay_named("learning_curve").height({high, 1, 1, {}, 100}), 0.15);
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
    EXPECT_LT(at(3000), at(500) / 3);
    turnTo("hidden-direction", 3);
    const std::vector<double> loss =
        study.resolved(0)
            .learner()
            .as<FrozenFeatures>()
            ->landscape(study.resolved(0).stated_problem(), study.seed, 0, {0, 0.2, 0.4, 0.6, 0.8, 1}, {})
            .own;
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
}

INSTANTIATE_TEST_SUITE_P(Seeds, Claims, testing::Values(1, 2, 3));

TEST_F(Window, PageKeysMoveThroughEveryLessonWithOnlyItsControls) {
    open();
    for (const std::string& name : lessonNames()) {
        const Lesson lesson = openLesson(name);
        EXPECT_GE(lesson.steps.size(), 5U);
        EXPECT_LE(lesson.steps.size(), 8U);
        find<QAction>(QString::fromStdString("lesson." + name))->trigger();
        for (const LessonStep& step : lesson.steps) {
            SCOPED_TRACE(step.title);
            EXPECT_EQ(text("lesson.title"), step.title);
            EXPECT_TRUE(study().same_work(step.study));
            for (const char* key :
                 {"truth", "n", "p", "d", "noise", "ridge", "bias", "steps", "drop_below", "refit", "curves"}) {
                EXPECT_EQ(find(key)->isVisible(), std::ranges::count(step.controls, key) > 0) << key;
            }
            press(QKeySequence::Undo);
            EXPECT_TRUE(study().same_work(step.study));
            EXPECT_FALSE(find("lesson.answer")->isVisible());
            click("lesson.reveal");
            EXPECT_TRUE(find("lesson.answer")->isVisible());
            press(QKeySequence(Qt::Key_PageDown));
        }
        press(QKeySequence(Qt::Key_PageUp));
        EXPECT_EQ(text("lesson.title"), lesson.steps[lesson.steps.size() - 2].title);
    }
    click("lesson.leave");
    EXPECT_TRUE(find("model")->isVisible());
}

}  // namespace descent
