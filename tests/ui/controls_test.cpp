#include <gmock/gmock.h>

#include <QListWidget>
#include <QMenu>
#include <QScrollArea>
#include <QScrollBar>

#include "core/tasks/data/data_task.hpp"
#include "core/views/controls/task_chooser.hpp"
#include "tests/ui/window_fixture.hpp"
#include "ui/controls/sketch_pad.hpp"
#include "ui/theme.hpp"

namespace descent {

using testing::HasSubstr;

TEST_F(Window, ASliderDragIsOneUndoStepAndGoingBackSolvesNothing) {
    open();
    QWidget* slider = find("n.slider");
    drag(slider, {slider->width() / 4, slider->height() / 2}, {slider->width() * 9 / 10, slider->height() / 2});
    settle();
    const double dragged = number("n");
    EXPECT_GT(dragged, 50);
    expectFreshPlot();
    const std::size_t fits = runner.fits_begun();
    press(QKeySequence::Undo);
    settle();
    EXPECT_EQ(number("n"), 20);
    expectFreshPlot();
    press(QKeySequence("Ctrl+Shift+Z"));
    settle();
    EXPECT_EQ(number("n"), dragged);
    EXPECT_EQ(runner.fits_begun(), fits);
}

TEST_F(Window, NumberBoxesTakeExponentsAndKeepWhatTheyRefuse) {
    open();
    type("n", "1e2");
    EXPECT_EQ(number("n"), 100);
    type("noise", "0,5");
    EXPECT_EQ(number("noise"), 0.1);
    EXPECT_THAT(text("problem.text"), HasSubstr("point"));
    EXPECT_EQ(find<QLineEdit>("noise")->text(), "0,5");
    type("runs", "2");
    type("seed", "77");
    type("sweep.to", "50");
    settle();
    EXPECT_EQ(study().runs, 2);
    EXPECT_EQ(study().seed, 77U);
    EXPECT_EQ(study().sweeps[0].grid().back(), 50);
    expectFreshPlot();
}

TEST_F(Window, AWrongFormulaIsPointedAtAndTheLastPlotStays) {
    open();
    const std::vector<Point> before = markLabelled(figure(), "NTK")->points;
    type("truth", "cso(theta)");
    settle();
    EXPECT_THAT(text("truth.error"), HasSubstr("'cos'"));
    EXPECT_EQ(find<QPlainTextEdit>("truth")->extraSelections().at(0).cursor.selectedText(), "cso");
    EXPECT_EQ(markLabelled(figure(), "NTK")->points, before);
    type("truth", "log(u)");
    settle();
    EXPECT_THAT(text("problem.text"), HasSubstr("not finite"));
    EXPECT_EQ(markLabelled(figure(), "NTK")->points, before);
    type("truth", "u**3");
    settle();
    EXPECT_TRUE(find("problem")->isHidden());
    EXPECT_THAT(text("verdict"), HasSubstr("10% of this function lies in degree 3"));
    expectFreshPlot();
}

TEST_F(Window, AGalleryTruthBringsItsInputsAndACurveThatDoesNotApplySaysWhy) {
    open();
    choose("gallery", "ReLU");
    settle();
    EXPECT_EQ(value_text(window->document().value("inputs")), "gaussian");
    QTest::keyClick(find("curves"), Qt::Key_Down);
    EXPECT_THAT(text("curves.trouble"), HasSubstr("need the circle"));
    EXPECT_EQ(markLabelled(figure(), "NTK")->points.size(), 5U);
}

TEST_F(Window, UndoReachesTheStudyFromANumberBox) {
    open();
    press(QKeySequence(Qt::Key_Escape));
    type("n", "33");
    QTest::keySequence(find("n"), QKeySequence::Undo);
    EXPECT_EQ(number("n"), 20);
    settle();
    QTest::keySequence(find("n"), QKeySequence("Ctrl+E"));
    EXPECT_NE(QApplication::activeModalWidget(), nullptr);
}

TEST_F(Window, TheSweptBoxShowsWhereTheCursorStandsAndStepsAlongTheGrid) {
    open();
    type("p", "80");
    EXPECT_EQ(find<QLineEdit>("p")->text(), "100");
    EXPECT_EQ(study().resolved(0).number("p"), 100);
    EXPECT_EQ(window->computation().cursorCell()->at[0], 100);
    QTest::keyClick(find("p"), Qt::Key_Down);
    EXPECT_EQ(number("p"), 30);
    type("sweep.to", "12");
    settle();
    EXPECT_EQ(find<QLineEdit>("p")->text(), "12");
    EXPECT_EQ(window->computation().cursorCell()->at[0], 12);
}

TEST_F(Window, ControlsThatNoCurveReadsAreDisabledBesideTheCause) {
    open(R"({"format": 1, "curves": [{"pseudo_truth": "delta"}], "sweep": {"over": "steps", "values": [1, 2]}})");
    EXPECT_FALSE(find("truth")->isEnabled());
    EXPECT_TRUE(find("pseudo_truth")->isVisible());
    EXPECT_THAT(text("verdict"), HasSubstr("ignores the formula"));
    EXPECT_THAT(figure().author_notes.at(0), HasSubstr("No curve depends on steps"));
}

TEST_F(Window, AControlBehindMoreStaysWhenItIsSetBackToItsDefault) {
    open(R"({"format": 1, "settings": {"test_scale": 2}})");
    EXPECT_TRUE(find("test_scale")->isVisible());
    type("test_scale", "1");
    EXPECT_TRUE(find("test_scale")->isVisible());
    click("data.more");
    click("data.more");
    EXPECT_FALSE(find("test_scale")->isVisible());
}

TEST_F(Window, EveryGeneratedTaskCanBeChosenAndShowsOnlyItsOwnPanels) {
    open();
    for (const Choice& task : task_choices()) {
        if (lacks_file_for(window->document().resolved(), task.key)) continue;
        SCOPED_TRACE(task.key);
        choose("task.choice", QString::fromStdString(task.key));
        settle();
        expectFreshPlot();
        const Resolved values = window->document().resolved();
        const bool classes = values.task().classes() > 0;
        EXPECT_EQ(chosen_task(values), task.key);
        EXPECT_EQ(figure().panels.at(0).y.label == "Share misclassified (test)", classes);
        EXPECT_EQ(markLabelled(figure(), "Predicting the commonest class") != nullptr, classes);
        EXPECT_EQ(find("loss")->isVisible(), classes);
        EXPECT_EQ(find("label_noise")->isVisible(), classes);
        EXPECT_EQ(find("truth")->isVisible(), values.has_truth());
        EXPECT_EQ(find("sketch")->isVisible(), values.has_truth());
        EXPECT_EQ(find("d")->isVisible(), values.reads("d"));
        EXPECT_FALSE(find("file.row")->isVisible());
    }
}

TEST_F(Window, ADecisionMapStandsBesideThePlotAndGoesOntoTheFigure) {
    open();
    const Study before = study();
    const auto showsMap = [](const Figure& shown) {
        return std::ranges::any_of(shown.panels, [](const Panel& panel) { return panel.heat && panel.heat->shading; });
    };
    choose("task.choice", "Two moons");
    choose("loss", "hinge");
    settle();
    EXPECT_TRUE(showsMap(window->inspector().view().figure()));
    EXPECT_GE(window->inspector().height(), window->plot().height());
    trigger("showFit");
    settle();
    EXPECT_TRUE(showsMap(figure()));
    for (int edits = 0; edits < 3; ++edits) trigger("undo");
    settle();
    EXPECT_EQ(study(), before);
    EXPECT_EQ(find<QComboBox>("task.choice")->currentText(), "A function");
    EXPECT_GT(window->inspector().width(), window->width() / 2);
}

TEST_F(Window, GivenAxesAreForgottenOnRequestAndWhenTheUnitsChange) {
    open(R"({"format": 1, "sweep": {"over": "p", "values": [1, 9]}, "view": {"x": {"label": "Neurons", "to": 5}}})");
    find<QTabBar>("sidebar.tabs")->setCurrentIndex(1);
    choose("x.measure", "parameters_per_sample");
    EXPECT_TRUE(study().view.x == AxisView{});
    press(QKeySequence::Undo);
    EXPECT_EQ(study().view.x.label, "Neurons");
    click("axes.reset");
    EXPECT_TRUE(study().view.x == AxisView{});
}

TEST_F(Window, CurvesAreAddedEditedHiddenVariedAndRemoved) {
    open();
    choose("curves.add", "random-features");
    ASSERT_EQ(study().curves.size(), 3U);
    EXPECT_FALSE(find("bias")->isVisible());
    click("curves.more");
    EXPECT_FALSE(find("norm")->isVisible());
    click("bias");
    click("curves.more");
    EXPECT_TRUE(find("bias")->isVisible());
    EXPECT_EQ(study().labels()[2], "Random features, bias");
    click("curves.vary");
    type("vary.values", "0, 0.5");
    ASSERT_EQ(study().curves.size(), 4U);
    EXPECT_EQ(study().resolved(3).stated_problem().noise, 0.5);
    click("curves.remove");
    settle();
    const std::size_t fits = runner.fits_begun();
    QTest::keyClick(find("curves"), Qt::Key_Home);
    QTest::keyClick(find("curves"), Qt::Key_Space);
    settle();
    EXPECT_EQ(markLabelled(figure(), "NTK"), nullptr);
    EXPECT_EQ(runner.fits_begun(), fits);
    for (int k = 0; k < 3; ++k) click("curves.remove");
    settle();
    EXPECT_THAT(figure().notes.at(0), HasSubstr("no curves"));
    EXPECT_FALSE(window->grab().isNull());
}

TEST_F(Window, AChangeOfViewSolvesNothing) {
    open();
    const std::size_t fits = runner.fits_begun();
    QTest::keyClick(find("sidebar.tabs"), Qt::Key_Right);
    choose("summary", "mean");
    choose("plot0.scale", "linear");
    choose("x.measure", "parameters_per_sample");
    click("plots.add");
    click("overlay.threshold");
    settle();
    ASSERT_EQ(figure().panels.size(), 2U);
    EXPECT_FALSE(figure().panels[0].y.log);
    EXPECT_EQ(markLabelled(figure(), "NTK")->points[0].x, 3 * 2 / 20.0);
    EXPECT_NE(markLabelled(figure(), "Threshold"), nullptr);
    EXPECT_EQ(runner.fits_begun(), fits);
}

TEST_F(Window, ASecondSweepDrawsAMap) {
    open();
    choose("sweep.over", "noise");
    type("sweep.points", "3");
    click("sweep.map");
    type("sweep2.to", "20");
    type("sweep2.points", "2");
    settle();
    ASSERT_TRUE(figure().panels.at(0).heat);
    EXPECT_EQ(figure().panels[0].heat->tiles.size(), 6U);
}

TEST_F(Window, DraggingABarOrAKnotRewritesTheFormula) {
    open();
    auto* pad = static_cast<SketchPad*>(find("sketch"));
    const QPoint third = pad->handlePosition(pad->handles() - 8).toPoint();
    drag(pad, third, third - QPoint(0, 25));
    settle();
    EXPECT_THAT(value_text(window->document().value("truth")),
                testing::MatchesRegex(R"(sin\(2\*theta\) \+ 0\.[0-9]+\*cos\(3\*theta\))"));
    const QPoint knot = pad->handlePosition(6).toPoint();
    drag(pad, knot, knot + QPoint(0, 20));
    settle();
    EXPECT_THAT(find<QPlainTextEdit>("truth")->toPlainText().toStdString(), testing::StartsWith("pwl(theta, -3.14,"));
    EXPECT_NEAR(pad->handlePosition(6).y(), knot.y() + 20, 10);
    EXPECT_EQ(window->document().history().count(), 2);
}

TEST_F(Window, EveryControlHasANameATooltipAndAPlaceInTheTabOrder) {
    open();
    int controls = 0;
    for (const QWidget* widget : window->centralWidget()->findChildren<QWidget*>()) {
        const bool control = widget->inherits("QAbstractButton") || widget->inherits("QComboBox") ||
                             widget->inherits("QSlider") || widget->inherits("QLineEdit");
        const QWidget* parent = widget->parentWidget();
        if (!control || parent->inherits("QTabBar") || parent->inherits("QAbstractSpinBox") ||
            parent->inherits("QTableView"))
            continue;
        ++controls;
        SCOPED_TRACE(widget->objectName().toStdString());
        EXPECT_FALSE(widget->accessibleName().isEmpty());
        EXPECT_FALSE(widget->toolTip().isEmpty());
        EXPECT_TRUE(widget->focusPolicy() & Qt::TabFocus);
    }
    EXPECT_GT(controls, 80);
    EXPECT_THAT(find("noise.slider")->toolTip().toStdString(), HasSubstr("σ"));
}

TEST_F(Window, ItFitsASmallScreenInBothThemesAndWhenPresenting) {
    open();
    EXPECT_EQ(window->size(), QSize(1280, 720));
    for (const auto* area : window->findChildren<QScrollArea*>())
        EXPECT_FALSE(area->horizontalScrollBar()->isVisible());
    press(QKeySequence("Ctrl+D"));
    EXPECT_LT(window->plot().grab().toImage().pixelColor(2, 2).lightness(), 60);
    press(QKeySequence("Ctrl+D"));
    EXPECT_EQ(window->plot().grab().toImage().pixelColor(2, 2), Qt::white);
    const int normal = screenPlotStyle(false).fontPixels;
    press(QKeySequence(Qt::Key_F11));
    EXPECT_TRUE(window->isFullScreen());
    EXPECT_GT(screenPlotStyle(true).fontPixels, 1.4 * normal);
    EXPECT_LE(window->minimumSizeHint().width(), 1280);
    EXPECT_LE(window->minimumSizeHint().height(), 720);
    press(QKeySequence(Qt::Key_Escape));
    EXPECT_FALSE(window->isFullScreen());
}

}  // namespace descent
