// The plot and the inspector: what they draw, and how they answer the mouse and the keys.
#include <gmock/gmock.h>

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>

#include "tests/ui/window_fixture.hpp"

namespace descent {

using testing::HasSubstr;

TEST_F(Window, ASupersededJobNeverPaints) {
    open(smallStudy, false);
    for (int n = 100; n < 110; ++n) {
        QTest::qWait(3);
        type("n", QString::number(n));
    }
    int redraws = 0;
    QObject::connect(&window->plot(), &StudyPlot::redrawn, &window->plot(), [&] {
        if (!window->computation().current()) return;
        ++redraws;
        for (const PlannedFit& unit : window->computation().results().plan->units)
            EXPECT_EQ(unit.spec.problem().n, 109);
    });
    settle();
    EXPECT_GT(redraws, 0);
    expectFreshPlot();
    window.reset();
}

TEST_F(Window, PausingFreesTheCoresAndResumingFinishes) {
    open(endlessStudy, false);
    ASSERT_TRUE(soon([&] { return runner.items_running() > 0; }));
    press(QKeySequence("Ctrl+."));
    EXPECT_TRUE(soon([&] { return runner.items_running() == 0; }));
    type("steps", "20");
    settle();
    EXPECT_EQ(text("progress.text"), "0 of 9 fits · paused");
    press(QKeySequence("Ctrl+."));
    settle();
    EXPECT_TRUE(window->computation().complete());
    expectFreshPlot();
}

TEST_F(Window, OddValuesNeverBlankThePlot) {
    open();
    for (const double odd : {0.0, -1.0, double{NAN}, double{INFINITY}, 1e300}) {
        Figure shown{.panels = {{.x = {"x", true, 1, 100}, .y = {"y", true, 0.01, 10}}}};
        shown.panels[0].marks = {
            {.stroke = {"#ff0000", 0, 2}, .points = {{1, 1}, {10, 1}, {30, odd}, {100, 1}}, .curve = 0}};
        window->plot().setFigure(shown);
        EXPECT_EQ(window->plot().viewport()->grab().toImage().pixelColor(window->plot().positionOf(0, {3, 1})), Qt::red)
            << odd;
    }
}

TEST_F(Window, ADivergedRunIsMarkedAndGetsAdvice) {
    open(indexStudy);
    type("step_size", "1000");
    type("ridge", "1");
    settle();
    EXPECT_EQ(markLabelled(figure(), "Diverged")->points.size(), 2U);
    EXPECT_THAT(text("curves.trouble"), HasSubstr("try a smaller step_size"));
    EXPECT_THAT(window->inspector().view().figure().notes.at(0), HasSubstr("diverged"));
}

TEST_F(Window, TheCursorIsDraggedSteppedAndPlayed) {
    open();
    QTest::keyClick(find("inspector.run"), Qt::Key_Up);
    StudyPlot& plot = window->plot();
    const std::size_t fits = runner.fits_begun();
    const std::vector<Point> curve = markLabelled(figure(), "NTK")->points;
    drag(plot.viewport(), plot.positionOf(0, curve[1]), plot.positionOf(0, curve[3]));
    settle();
    EXPECT_EQ(window->inspector().subject(), "NTK, p = 100, run 0");
    const double error =
        (*window->computation().results().row(*window->computation().cursorCell(), 0)).metrics[metric::test_mse];
    EXPECT_THAT(window->inspector().view().figure().panels.at(0).title,
                HasSubstr("Test error " + short_number(error) + ","));
    QTest::keyClick(&plot, Qt::Key_Left);
    QTest::keyClick(&plot, Qt::Key_Up);
    EXPECT_EQ(number("p"), 30);
    EXPECT_EQ(window->document().run(), 1);
    click("inspector.play");
    EXPECT_TRUE(soon([&] { return !find<QAction>("play")->isChecked(); }));
    EXPECT_EQ(number("p"), 1000);
    EXPECT_EQ(runner.fits_begun(), fits);
    EXPECT_FALSE(window->isWindowModified());
}

TEST_F(Window, ClickingADotInspectsThatRunFromEverySide) {
    open(indexStudy);
    const std::vector<Mark>& marks = figure().panels[0].marks;
    const Mark dots = *std::ranges::find(marks, Mark::Kind::dots, &Mark::kind);
    QTest::mouseClick(window->plot().viewport(), Qt::LeftButton, {}, window->plot().positionOf(0, dots.points[2]));
    settle();
    EXPECT_EQ(number("n"), 20);
    EXPECT_EQ(window->document().run(), 2);
    const auto next = [&](int tabs) -> const Figure& {
        for (int k = 0; k < tabs; ++k) QTest::keyClick(find("inspector.tabs"), Qt::Key_Right);
        settle();
        return window->inspector().view().figure();
    };
    EXPECT_EQ(markLabelled(next(0), "Samples")->points.size(), 20U);
    EXPECT_NEAR(markLabelled(next(1), "Truth")->points[1].y, 0.6057, 1e-4);
    const Metrics& metrics = window->computation().results().row(*window->computation().cursorCell(), 2)->metrics;
    EXPECT_EQ(markLabelled(next(1), "Test error")->points.back().y, metrics[metric::test_mse_before_refit]);
    EXPECT_EQ(markLabelled(next(0), "End of warm-up")->points[0].x, 500);
    QTest::keyClick(find("inspector.step"), Qt::Key_Home);
    EXPECT_EQ(next(0).panels.back().x.label, "The fit at step 0");
    EXPECT_EQ(std::abs(markLabelled(next(1), "End")->points[0].x), metrics[metric::correlation]);
}

TEST_F(Window, TheInspectorExplainsTheNtk) {
    open();
    window->document().select(0, 0);
    window->inspector().openTab("spectrum");
    settle();
    const Figure& shown = window->inspector().view().figure();
    EXPECT_NEAR(markLabelled(shown, "Truth")->points[2].y, 0.5, 1e-12);
    EXPECT_EQ(markLabelled(shown, "Unlearnable")->points[0].x, 3);
    window->inspector().openTab("conditioning");
    settle();
    const double rank =
        window->computation().results().row(*window->computation().cursorCell(), 0)->metrics[metric::rank];
    EXPECT_THAT(shown.panels.at(0).title, HasSubstr("Rank " + short_number(rank) + " of n = 20"));
    window->inspector().openTab("bounds");
    settle();
    EXPECT_THAT(find<QPlainTextEdit>("bounds")->toPlainText().toStdString(), HasSubstr("Theorem 1 does not apply"));
}

TEST_F(Window, TheTableSortsAndCopies) {
    open();
    window->inspector().openTab("numbers");
    auto* table = find<QTableView>("numbers");
    QHeaderView* header = table->horizontalHeader();
    QTest::mouseClick(header->viewport(), Qt::LeftButton, {}, {header->sectionViewportPosition(5) + 20, 5});
    QTest::keyClick(table, Qt::Key_C, Qt::ControlModifier);
    const QStringList lines = QApplication::clipboard()->text().trimmed().split('\n');
    ASSERT_EQ(lines.size(), 31);
    EXPECT_EQ(lines[0].section('\t', 5, 5), "test_mse");
    ASSERT_LT(lines[1].section('\t', 5, 5).toDouble(), lines[30].section('\t', 5, 5).toDouble());
    for (int row = 2; row < 31; ++row)
        EXPECT_LE(lines[row - 1].section('\t', 5, 5).toDouble(), lines[row].section('\t', 5, 5).toDouble());
}

TEST_F(Window, HoverReadsOutAndAZoomSurvivesNewResults) {
    open();
    QWidget* surface = window->plot().viewport();
    const Point point = markLabelled(figure(), "NTK")->points[2];
    const QPoint at = window->plot().positionOf(0, point);
    QMouseEvent hover(QEvent::MouseMove, at, surface->mapToGlobal(at), Qt::NoButton, {}, {});
    QApplication::sendEvent(surface, &hover);
    EXPECT_TRUE(window->plot().readout().contains(QString::fromStdString("NTK: " + short_number(point.y))));

    const double whole = figure().panels[0].x.low;
    QWheelEvent wheel(at, surface->mapToGlobal(at), {}, {0, 480}, Qt::NoButton, {}, Qt::NoScrollPhase, false);
    QApplication::sendEvent(surface, &wheel);
    const double zoomed = figure().panels[0].x.low;
    EXPECT_GT(zoomed, 2 * whole);
    type("noise", "0.3");
    settle();
    EXPECT_EQ(figure().panels[0].x.low, zoomed);
    drag(surface, at, at + QPoint(60, 0), Qt::RightButton);
    EXPECT_LT(figure().panels[0].x.low, zoomed);
    QTest::mouseDClick(surface, Qt::LeftButton, {}, at);
    EXPECT_EQ(figure().panels[0].x.low, whole);
}

TEST_F(Window, PinnedCurvesStayAndSayHowTheyDiffer) {
    open();
    const std::vector<Point> before = markLabelled(figure(), "NTK")->points;
    press(QKeySequence("Ctrl+I"));
    type("n", "40");
    settle();
    ASSERT_NE(markLabelled(figure(), "NTK (pinned: n = 20)"), nullptr);
    EXPECT_EQ(markLabelled(figure(), "NTK (pinned")->points, before);
    press(QKeySequence("Ctrl+Shift+I"));
    EXPECT_EQ(markLabelled(figure(), "NTK (pinned"), nullptr);
}

}  // namespace descent
