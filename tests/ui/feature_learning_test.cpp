// The two-layer and the deep network in the window.
#include <gmock/gmock.h>

#include <QMenu>
#include <QToolButton>

#include "tests/ui/window_fixture.hpp"

namespace descent {

TEST_F(Window, TheNeuronsArePlayedScrubbedAndEnlarged) {
    open(R"({"format": 1, "runs": 1, "settings": {"model": "two-layer", "inputs": "gaussian", "d": 5, "truth": "x1*x2",
        "p": 500, "steps": 20, "test_points": 9}})");
    for (int k = 0; k < 4; ++k) QTest::keyClick(find("inspector.tabs"), Qt::Key_Right);
    settle();
    const auto title = [&] { return window->inspector().view().figure().panels.back().title; };
    EXPECT_EQ(title(), "The neurons at step 20");
    click("inspector.replay");
    EXPECT_EQ(title(), "The neurons at step 0");
    EXPECT_EQ(find<QToolButton>("inspector.replay")->text(), "Stop");
    EXPECT_TRUE(soon([&] { return !find<QToolButton>("inspector.replay")->isChecked(); }));
    QTest::keyClick(find("inspector.step"), Qt::Key_Left);
    EXPECT_EQ(title(), "The neurons at step 19");

    const int height = window->inspector().height();
    click("inspector.enlarge");
    EXPECT_TRUE(soon([&] { return window->inspector().height() > 2 * height; }));
    EXPECT_TRUE(soon([&] { return window->inspector().width() == window->width(); }));
    press(QKeySequence(Qt::Key_F8));
    EXPECT_TRUE(window->plot().isVisible());
}

TEST_F(Window, AddedCurvesScaleTheirLabelsAndTheWarningOffersIt) {
    open(R"json({"format": 1, "runs": 1, "settings": {"model": "single-index", "inputs": "gaussian", "d": 5,
        "truth": "30*tanh(u)", "steps": 20, "test_points": 9}, "curves": [{"scale_labels": false}]})json");
    EXPECT_THAT(text("curves.trouble"), testing::HasSubstr("turn on scale_labels"));
    click("curves.cure");
    settle();
    EXPECT_EQ(study().resolved(0)["scale_labels"], Value(true));
    EXPECT_FALSE(find("curves.cure")->isVisible());

    choose("curves.add", "Diagonal network");
    settle();
    EXPECT_EQ(study().resolved(1)["scale_labels"], Value(true));
    EXPECT_EQ(study().labels().at(1), "Diagonal network, T = 2000");
}

TEST_F(Window, ADeepNetworkIsChosenDeepenedAndWatched) {
    open(
        R"json({"format": 1, "runs": 1, "settings": {"truth": "sin(2*theta)", "n": 20, "p": 6, "steps": 20, "test_points": 9}})json");
    choose("model", "mlp");
    type("depth", "3");
    settle();
    EXPECT_EQ(figure().panels.size(), 1U);
    EXPECT_EQ(figure().notes, std::vector<std::string>{});
    const auto lastPanel = [&](int tabsFurther) {
        for (int k = 0; k < tabsFurther; ++k) QTest::keyClick(find("inspector.tabs"), Qt::Key_Right);
        settle();
        return window->inspector().view().figure().panels.back();
    };
    EXPECT_THAT(lastPanel(6).x.names, testing::ElementsAre("In", "1", "2", "3", "Out"));
    QTest::keyClick(find("inspector.step"), Qt::Key_Home);
    EXPECT_EQ(lastPanel(0).title, "The network at step 0");
    EXPECT_EQ(lastPanel(1).heat.value().tiles.size(), 20U * 20U);
    EXPECT_EQ(lastPanel(1).x.label, "Frequency");
}

}  // namespace descent
