// Dragging, adding and deleting samples on the fit, putting a view on the figure, and the long lists.
#include <gmock/gmock.h>

#include <QComboBox>
#include <QListWidget>
#include <QMenu>
#include <QTabBar>

#include "core/study/placed_samples.hpp"
#include "tests/ui/window_fixture.hpp"
#include "ui/export/export_dialog.hpp"

namespace descent {

class HandsOn : public Window {
protected:
    void openLine() {
        open(R"json({"format": 1, "runs": 5, "sweep": {"over": "p", "values": [2, 4, 60]},
            "settings": {"model": "polynomial", "degree_decay": 1, "p": 60, "inputs": "uniform", "d": 1, "n": 6,
                         "truth": "x", "noise": 0.1, "test_points": 64}})json");
    }
    void openMap() {
        open(R"json({"format": 1, "runs": 3, "sweep": {"over": "neighbors", "values": [1, 3]},
            "settings": {"model": "knn", "inputs": "mixture", "separation": 3, "n": 10, "test_points": 300}})json");
    }
    FigureView& fit() { return window->inspector().view(); }
    QPoint pixel(const Point& point) { return fit().positionOf(0, point); }
    std::vector<Point> dots(const std::string& label = "Samples") {
        return markLabelled(fit().figure(), label)->points;
    }
    std::vector<NumberRows::Row> rows() { return study().resolved(0).own_samples().rows(); }
    /// The distance in pixels from that pixel to the nearest point of the mark.
    double distanceTo(const std::string& label, const QPoint& from) {
        double least = INFINITY;
        for (const Point& point : dots(label)) least = std::min(least, QLineF(pixel(point), from).length());
        return least;
    }
    void doubleClick(const QPoint& at) {
        QTest::mouseClick(fit().viewport(), Qt::LeftButton, {}, at);
        QTest::mouseDClick(fit().viewport(), Qt::LeftButton, {}, at);
        QTest::mouseRelease(fit().viewport(), Qt::LeftButton, {}, at);
        settle();
    }
    void fromMenu(const QPoint& at, const QString& entry) {
        QTest::mouseClick(fit().viewport(), Qt::RightButton, {}, at);
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        ASSERT_NE(menu, nullptr);
        const QList<QAction*> actions = menu->actions();
        const auto action = std::ranges::find(actions, entry, &QAction::text);
        ASSERT_NE(action, actions.end()) << entry.toStdString();
        QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(*action).center());
        settle();
    }
    void clickTab(const QString& name) {
        auto* tabs = find<QTabBar>("inspector.tabs");
        for (int k = 0; k < tabs->count(); ++k) {
            if (tabs->tabText(k) == name) QTest::mouseClick(tabs, Qt::LeftButton, {}, tabs->tabRect(k).center());
        }
        settle();
        ASSERT_EQ(window->inspector().tab().name, name.toStdString());
    }
    /// The lines of the long list that the control opens, after typing `search` into it.
    std::string listOf(const QString& control, const QString& search = {}) {
        QTest::mouseClick(find(control), Qt::LeftButton);
        QWidget* popup = QApplication::activePopupWidget();
        QTest::keyClicks(popup->findChild<QLineEdit*>(), search);
        const auto* list = popup->findChild<QListWidget*>();
        QStringList lines;
        for (int row = 0; row < list->count(); ++row) lines += list->item(row)->text().simplified();
        QTest::keyClick(popup, Qt::Key_Escape);
        return lines.join('|').toStdString();
    }
};

TEST_F(HandsOn, TheFitFollowsADraggedSampleBeforeItIsLetGoAndTheCurveFollowsAfter) {
    openLine();
    const Study random = study();
    const std::vector<Point> before = dots();
    const std::vector<double> errors = plottedNumbers(figure());
    const Axis axis = fit().figure().panels[0].y;
    const std::vector<Point> learned = dots("Learned");
    const QPoint from = pixel(before[2]);
    const QPoint to = pixel({before[2].x, axis.value_at(before[2].y > 0 ? 0.1 : 0.9)});
    QTest::mousePress(fit().viewport(), Qt::LeftButton, {}, from);
    for (int step = 1; step <= 20; ++step) QTest::mouseMove(fit().viewport(), from + (to - from) * step / 20);
    EXPECT_TRUE(soon([&] { return distanceTo("Samples", to) < 2; }));
    EXPECT_LT(distanceTo("Learned", to), 2);
    EXPECT_EQ(fit().figure().panels[0].y, axis);
    EXPECT_TRUE(soon([&] { return rows().size() == 6; })) << "a rest of the pointer brings the samples into the study";
    QTest::mouseMove(fit().viewport(), to + QPoint(9, 0));
    QTest::mouseRelease(fit().viewport(), Qt::LeftButton, {}, to + QPoint(9, 0));
    settle();

    for (const int k : {0, 1, 3, 4, 5}) EXPECT_THAT(rows()[k], testing::ElementsAre(before[k].x, before[k].y));
    EXPECT_GT(rows()[2][0], before[2].x);
    EXPECT_TRUE(std::equal(learned.begin(), learned.end(), dots("Before").begin()));
    EXPECT_NE(plottedNumbers(figure()), errors);
    expectFreshPlot();
    EXPECT_FALSE(find("n")->isVisible());
    EXPECT_EQ(text("samples.count"), "6 samples of your own");
    press(QKeySequence::Undo);
    settle();
    EXPECT_TRUE(study() == random) << "the whole drag is one undo step";
    EXPECT_EQ(markLabelled(fit().figure(), "Before"), nullptr);
    EXPECT_EQ(dots(), before);
}

TEST_F(HandsOn, AClickChangesNothingAndADoubleClickAddsOrDeletes) {
    openLine();
    const Study random = study();
    const std::vector<Point> before = dots();
    QTest::mouseClick(fit().viewport(), Qt::LeftButton, {}, pixel(before[0]));
    EXPECT_TRUE(study() == random);
    drag(fit().viewport(), pixel({0.7, -0.5}), pixel({0, 0}));
    EXPECT_FALSE(fit().zoomed()) << "a drag that misses moves nothing";
    EXPECT_FALSE(find("inspector.random")->isVisible());
    doubleClick(pixel({0.7, -0.5}));
    ASSERT_EQ(rows().size(), 7U);
    EXPECT_THAT(rows().back(), testing::Pointwise(testing::DoubleNear(0.03), {0.7, -0.5}));
    doubleClick(pixel(before[1]));
    EXPECT_EQ(dots().size(), 6U);
    EXPECT_THAT(dots(), testing::Not(testing::Contains(before[1])));
    for (int left = 6; left > 0; --left) fromMenu(pixel(dots().front()), "Delete this sample");
    EXPECT_EQ(rows().size(), 1U);
    EXPECT_EQ(text("problem.text"), "The last sample cannot be deleted.");
    click("inspector.random");
    settle();
    EXPECT_TRUE(study() == random);
    EXPECT_EQ(dots(), before);
    window->document().load({random});
    settle();
    doubleClick(pixel(before[1]));
    EXPECT_EQ(rows().size(), 5U) << "the same study, opened again, can be edited too";
}

TEST_F(HandsOn, OnTheMapASampleKeepsItsClassAcrossTheBoundary) {
    openMap();
    const std::size_t positive = dots("Class +1").size();
    const QPoint to = pixel({-4.5, 3.5});
    drag(fit().viewport(), pixel(dots("Class +1").front()), to);
    settle();
    EXPECT_EQ(dots("Class +1").size(), positive);
    EXPECT_LT(distanceTo("Class +1", to), 2);
    EXPECT_LT(distanceTo("Learned boundary", to), QLineF(to, pixel({-1, 3.5})).length());
    fromMenu(to, "Give it the other class");
    EXPECT_EQ(dots("Class +1").size(), positive - 1);
    fromMenu(pixel({-4.5, -4.5}), "Add a sample of class +1 here");
    doubleClick(pixel({-3.7, -4.5}));
    EXPECT_EQ(dots("Class +1").size(), positive + 1) << "a double click takes the class of the nearest sample";
    EXPECT_EQ(rows().size(), 12U);
    expectFreshPlot();
}

TEST_F(HandsOn, PlacedSamplesAreSavedAndTravelInAnExportedFigure) {
    openLine();
    doubleClick(pixel({0.7, -0.5}));
    const auto placed = rows();
    savingAs("placed.json", [&] { trigger("saveAs"); });
    trigger("exportFigure");
    choose("export.format", "To edit in a drawing program (.svg)");
    savingAs("placed", [&] { click("export.save"); });
    for (const char* name : {"placed.json", "placed.svg"}) {
        openMap();
        drop({folder.filePath(name)});
        EXPECT_EQ(rows(), placed) << name;
        click("samples.random");
        EXPECT_EQ(std::pair(number("n"), number("noise")), std::pair(6.0, 0.1));
    }
}

TEST_F(HandsOn, AnotherTaskGetsRandomSamplesAndASweepOverNSaysWhyNoneMoves) {
    openLine();
    doubleClick(pixel({0.7, -0.5}));
    choose("model", "knn");
    EXPECT_EQ(rows().size(), 7U);
    choose("task.choice", "Two moons");
    EXPECT_EQ(rows().size(), 0U);
    EXPECT_THAT(text("problem.text"), testing::HasSubstr("Undo brings yours back"));
    choose("sweep.over", "n");
    settle();
    EXPECT_FALSE(find("inspector.hint")->isVisible());
    doubleClick(pixel({0, 0}));
    EXPECT_EQ(rows().size(), 0U);
    EXPECT_THAT(text("problem.text"), testing::HasSubstr("The samples change along this sweep"));
}

TEST_F(HandsOn, ToFigureTakesTheViewThatIsShowing) {
    openLine();
    clickTab("Many fits");
    click("inspector.showFit");
    settle();
    ASSERT_EQ(figure().panels.size(), 2U);
    EXPECT_EQ(markLabelled(figure(), "Mean of the fits")->points, dots("Mean of the fits"));
    EXPECT_EQ(read_study(study_text(study())).study.curves[0].fits, study().curves[0].fits);
    clickTab("Fit");
    click("inspector.showFit");
    settle();
    EXPECT_EQ(markLabelled(figure(), "Samples")->points, dots());
    clickTab("Many fits");
    click("inspector.showFit");
    settle();
    EXPECT_EQ(markLabelled(figure(), "Mean of the fits"), nullptr);
    EXPECT_EQ(figure().panels.size(), 2U);
    clickTab("Numbers");
    click("inspector.showFit");
    EXPECT_EQ(text("problem.text"), "The tab Numbers has no picture to put on the figure.");
}

TEST_F(HandsOn, EveryViewGoesOnTheFigureWithItsPanelsAtTheStepOnShow) {
    for (const char* settings : {R"x("truth": "sin(theta)")x", R"("inputs": "moons")"}) {
        open(
            std::string(
                R"({"format": 1, "runs": 2, "settings": {"model": "mlp", "p": 4, "n": 9, "steps": 20, "test_points": 40, )") +
            settings + "}}");
        for (const InspectorView& view : inspector_views()) {
            SCOPED_TRACE(view.key);
            window->inspector().openTab(view.key);
            settle();
            if (!window->inspector().hasFigure()) continue;
            if (view.replays) QTest::keyClick(find("inspector.step"), Qt::Key_Home);
            click("inspector.showFit");
            settle();
            EXPECT_EQ(std::ranges::count(figure().panels, true, &Panel::inset), std::ssize(fit().figure().panels));
            EXPECT_EQ(study().curves[0].fits.at(0).at_step, view.replays ? std::optional(0) : std::nullopt);
            press(QKeySequence::Undo);
        }
    }
}

TEST_F(HandsOn, LongListsStartWithTheUsualEntriesAndShowTheRestOnlyToASearch) {
    using testing::HasSubstr;
    using testing::Not;
    openLine();
    EXPECT_THAT(listOf("sweep.over"),
                testing::AllOf(testing::StartsWith("Most used|Number of terms p ✓|Ridge λ|"), Not(HasSubstr("Steps"))));
    EXPECT_THAT(listOf("sweep.over", "steps t"), testing::StartsWith("Does not apply here|Steps T"));
    EXPECT_EQ(listOf("model", "ordinary"), "Most used|Ordinary network (MLP)");
    EXPECT_THAT(listOf("model"), Not(HasSubstr("|Fourier|")));
    EXPECT_THAT(listOf("plot0"), testing::AllOf(testing::StartsWith("Most used|Test error ✓|Training error|Other"),
                                                Not(HasSubstr("Margin"))));

    QTest::mouseClick(find("plot0.also"), Qt::LeftButton);
    QTest::keyClicks(QApplication::activePopupWidget()->findChild<QLineEdit*>(), "varia\r");
    EXPECT_THAT(study().plots().at(0).show, testing::ElementsAre("test_mse", "variance"));
    QTest::keyClick(find("sweep.over"), Qt::Key_Down);
    EXPECT_EQ(study().sweeps.at(0).over, "ridge");
}

TEST_F(HandsOn, TheExportDialogShowsWhatMovesOnlyForAFormatThatMoves) {
    openLine();
    trigger("exportFigure");
    EXPECT_FALSE(find("export.replay")->isVisible());
    choose("export.format", "A moving picture for a slide (.gif)");
    EXPECT_TRUE(find("export.replay")->isVisible());
    savingAs("moving", [&] { click("export.save"); });
    EXPECT_TRUE(QFile::exists(folder.filePath("moving.gif")));
}

}  // namespace descent
