// The standard models, links and the prediction, in the window.
#include <QSlider>

#include "core/learning/models/model.hpp"
#include "core/views/controls/setting_controls.hpp"
#include "tests/ui/window_fixture.hpp"

namespace descent {

TEST_F(Window, EveryModelShowsAtMostThreeSettingsAndStartsWithAFit) {
    open(R"({"format": 1, "settings": {"n": 60, "p": 2, "steps": 5, "test_points": 9}, "runs": 1})");
    for (const Model& model : models()) {
        choose("model", QString::fromStdString(model.key));
        settle();
        const auto shown = std::ranges::count_if(settings(), [&](const Setting& setting) {
            return setting.of_curve() && setting.key != "model" && has_control(setting) &&
                   find(QString::fromStdString(setting.key))->isVisible();
        });
        EXPECT_TRUE(shown == 2 || shown == 3) << model.key << " shows " << shown;
        const Computation& computation = window->computation();
        EXPECT_EQ(computation.results().row(*computation.cursorCell(), 0)->status, Status::ok) << model.key;
    }
    choose("model", "kernel");
    choose("kernel", "nngp");
    EXPECT_TRUE(find("depth")->isVisible());
    EXPECT_FALSE(find("bandwidth")->isVisible());
}

TEST_F(Window, ANumberBoxTakesALinkAndItsSliderEndsIt) {
    open(
        R"({"format": 1, "settings": {"d": 3, "test_points": 9}, "sweep": {"over": "p", "values": [2, 9]}, "runs": 1})");
    type("n", "5*d");
    type("d", "4");
    settle();
    EXPECT_EQ(find<QLineEdit>("n")->text(), "5*d");
    EXPECT_EQ(window->document().resolved().number("n"), 20);
    expectFreshPlot();
    for (const auto& [key, link] : {std::pair("d", "n/5"), {"n", "p-5"}, {"p", "2*n"}}) {
        const Study before = study();
        type(key, link);
        EXPECT_TRUE(study() == before) << link;
    }
    QTest::keyClick(find<QSlider>("n.slider"), Qt::Key_Right);
    EXPECT_NEAR(number("n"), 23, 2);
}

TEST_F(Window, ThePredictionIsDrawnWhileNoFitHasEnded) {
    open(
        R"({"format": 1, "settings": {"model": "random-features", "d": 20, "noise": 0.3, "test_points": 1e6},
        "sweep": {"over": "p", "values": [20, 2000]}, "view": {"overlays": ["prediction"]}})",
        false);
    window->computation().setPaused(true);
    const auto peaksAt = [&](double p) {
        const Mark* mark = markLabelled(figure(), "Predicted");
        return mark != nullptr && std::ranges::max(mark->points, {}, &Point::y).x == p;
    };
    EXPECT_TRUE(soon([&] { return peaksAt(50); }));
    type("n", "123");
    EXPECT_TRUE(soon([&] { return peaksAt(123); }));
}

TEST_F(Window, TheVerdictFollowsTheActivation) {
    open(R"({"format": 1, "settings": {"model": "ntk-infinite", "test_points": 9}, "runs": 1})");
    choose("activation", "tanh");
    EXPECT_TRUE(soon([&] { return text("verdict").find("nothing in the even degrees") != std::string::npos; }));
    click("bias");
    EXPECT_TRUE(soon([&] { return text("verdict").find("bias makes that learnable") != std::string::npos; }));
}

}  // namespace descent
