// What a new user meets: the first curve, the gallery, plain wording, steady controls, and enlarged views.
#include <gmock/gmock.h>

#include <QComboBox>
#include <QListWidget>
#include <QSettings>
#include <QSlider>
#include <QTabBar>
#include <QTextBlock>
#include <QTextBrowser>
#include <QToolBar>

#include "core/plot/figure/axes.hpp"
#include "core/report/summary.hpp"
#include "tests/ui/window_fixture.hpp"
#include "ui/controls/sketch_pad.hpp"

namespace descent {

class FirstUse : public Window {
protected:
    void openFirst() {
        Study first = builtInPreset("first-curve");
        first.runs = 9;
        open(study_text(first));
    }

    QStringList tabs() {
        QStringList names;
        const auto* bar = find<QTabBar>("inspector.tabs");
        for (int k = 0; k < bar->count(); ++k) {
            if (bar->isTabVisible(k)) names += bar->tabText(k);
        }
        return names;
    }
};

TEST_F(FirstUse, TheFirstCurveHasBothErrorsItsRegimesAndItsFit) {
    openFirst();
    ASSERT_EQ(figure().panels.size(), 1);
    EXPECT_NE(markLabelled(figure(), "Test error"), nullptr);
    EXPECT_NE(markLabelled(figure(), "Training error"), nullptr);
    const std::vector<Annotation>& sides = figure().panels[0].annotations;
    ASSERT_EQ(sides.size(), 2);
    EXPECT_EQ(sides[0].text + ", " + sides[1].text, "Classical regime, Interpolating regime");
    EXPECT_NE(markLabelled(window->inspector().view().figure(), "Learned"), nullptr);
    EXPECT_EQ(tabs().join(' ').toStdString(), "Fit Many fits Spectrum Conditioning Numbers");
}

TEST_F(FirstUse, TheOpeningPicturePeaksWhereTermsEqualSamplesAndEndsLowest) {
    open(study_text(builtInPreset(firstPreset)));
    for (const char* seed : {"1", "2", "3"}) {
        type("seed", seed);
        settle();
        const std::vector<Point>& errors = markLabelled(figure(), "Polynomial")->points;
        const auto peak = std::ranges::max_element(errors, {}, &Point::y);
        EXPECT_EQ(peak->x, number("n"));
        EXPECT_LT(errors.back().y, std::ranges::min_element(errors.begin(), peak, {}, &Point::y)->y);
    }
    EXPECT_EQ(figure().panels.at(0).x.label, "Number of terms p");
    EXPECT_EQ(figure().legend().at(1).label, "Band: the middle half of the runs");
    EXPECT_EQ(window->inspector().view().figure().panels.at(0).x.label, "x");
}

TEST_F(FirstUse, TheMoonsGetAModelThatSeesBothInputs) {
    Study first = builtInPreset(firstPreset);
    first.runs = 5;
    open(study_text(first));
    choose("task.choice", "Two moons");
    settle();
    EXPECT_LT(markLabelled(figure(), "NTK")->points.back().y, 0.2);
    EXPECT_THAT(figure().notes, testing::IsEmpty());
}

TEST_F(FirstUse, TheOpeningScreenHasFewControls) {
    QSettings().clear();
    open(study_text(builtInPreset(firstPreset)));
    int controls = 0;
    for (const QWidget* widget : window->findChildren<QWidget*>()) {
        if (!widget->isVisible() || widget->parent()->inherits("QAbstractSpinBox")) continue;
        for (const char* kind : {"QAbstractButton", "QComboBox", "QLineEdit", "QPlainTextEdit", "QSlider",
                                 "QAbstractSpinBox", "QListWidget"})
            controls += widget->inherits(kind) ? 1 : 0;
        const auto* bar = qobject_cast<const QTabBar*>(widget);
        for (int k = 0; bar != nullptr && k < bar->count(); ++k) controls += bar->isTabVisible(k) ? 1 : 0;
    }
    EXPECT_LE(controls, 58);
}

TEST_F(FirstUse, NoSliderAndNoInputLawLeadsToAnErrorOrMovesAControl) {
    for (const std::string preset : {"two-descents", "first-curve", "ntk-learnable", "single-index"}) {
        Study small = builtInPreset(preset);
        small.runs = 1;
        small.curves.resize(1);
        small.sweeps[0].values = {20, 40};
        open(study_text(small));
        const auto places = [&] {
            return std::array{find("n.slider")->mapTo(window.get(), QPoint()),
                              find("runs")->mapTo(window.get(), QPoint()),
                              window->plot().mapTo(window.get(), QPoint())};
        };
        const auto before = places();
        ASSERT_TRUE(find("n.slider")->isVisible());
        for (QSlider* slider : window->findChildren<QSlider*>()) {
            for (const Qt::Key key : {Qt::Key_PageUp, Qt::Key_Home}) {
                if (!slider->isVisible()) continue;
                QTest::keyClick(slider, key);
                settle();
                EXPECT_EQ(window->computation().error().toStdString(), "") << slider->objectName().toStdString();
                EXPECT_EQ(places(), before);
            }
        }
        for (const char* law : {"sphere", "gaussian", "uniform", "boolean"}) {
            choose("inputs", law);
            settle();
            EXPECT_EQ(window->computation().error().toStdString(), "") << preset << " on " << law;
        }
    }
}

TEST_F(FirstUse, TheSliderOfNEndsWhereTheSecondDescentIsStillInViewAndTypingGoesFurther) {
    openFirst();
    QTest::keyClick(find("n.slider"), Qt::Key_End);
    settle();
    EXPECT_EQ(number("n"), 100);
    const std::vector<Point>& errors = markLabelled(figure(), "Test error")->points;
    EXPECT_LT(errors.back().y, std::ranges::max(errors, {}, &Point::y).y / 2);
    find<QAction>("pause")->setChecked(true);
    type("n", "300");
    QTest::keyClick(find("n.slider"), Qt::Key_End);
    EXPECT_EQ(number("n"), 1500);
}

TEST_F(FirstUse, ChoosingDataAsTheInputsAsksForAFile) {
    openFirst();
    const auto chooseData = [&] {
        choose("task.choice", "My data");
        settle();
    };
    EXPECT_EQ(
        answering(chooseData, [](QWidget& dialog) { EXPECT_TRUE(dialog.close() && dialog.inherits("QFileDialog")); }),
        1);
    EXPECT_EQ(find<QComboBox>("task.choice")->currentText(), "A function");
}

TEST_F(FirstUse, ATruthFollowsTheDimensionAndComesBack) {
    open();
    type("d", "5");
    EXPECT_EQ(window->document().value("truth"), Value("sin(2*(pi*u))"));
    EXPECT_THAT(text("problem.text"), testing::HasSubstr("is used until it works again"));
    type("d", "2");
    EXPECT_EQ(window->document().value("truth"), Value("sin(2*theta)"));
    EXPECT_FALSE(find("problem")->isVisible());
    type("d", "5");
    press(QKeySequence::Undo);
    EXPECT_EQ(window->document().value("truth"), Value("sin(2*theta)"));
}

TEST_F(FirstUse, TheGalleryShowsEverythingIsSearchedAndOpens) {
    open();
    press(QKeySequence("Ctrl+G"));
    for (const GalleryEntry& entry : galleryEntries()) {
        const QString name = QString::fromStdString(entry.name);
        EXPECT_TRUE(find("gallery." + name)->isVisible());
        EXPECT_TRUE(find("gallery." + name)->accessibleDescription().contains(QRegularExpression("[.?]$")))
            << entry.name;
        EXPECT_FALSE(QImage(":/pictures/" + name + ".png").isNull()) << "run ./dev pictures " << entry.name;
    }
    type("gallery.search", "nowhere to be found", false);
    EXPECT_TRUE(find("gallery.nothing")->isVisible());
    type("gallery.search", "POLYNOMIALS descents", false);
    EXPECT_FALSE(find("gallery.depth")->isVisible());
    click("gallery.polynomial");
    EXPECT_TRUE(soon([&] { return study().title == builtInPreset("polynomial").title; }));
}

TEST_F(FirstUse, TheToolBarHasIconsAndLeadsToBothPapersAndToANewStudy) {
    open();
    auto* bar = window->findChild<QToolBar*>();
    for (QAction* action : bar->actions()) {
        EXPECT_TRUE(action->isSeparator() || (!action->icon().isNull() && bar->widgetForAction(action)->isVisible()))
            << action->objectName().toStdString();
    }
    for (const auto& [name, preset] :
         {std::pair("paperA", "ntk-learnable"), {"paperB", "single-index"}, {"new", "two-descents"}}) {
        QTest::mouseClick(bar->widgetForAction(find<QAction>(name)), Qt::LeftButton);
        EXPECT_TRUE(study().same_work(builtInPreset(preset)));
    }
    EXPECT_EQ(study().title, "");
    EXPECT_FALSE(window->isWindowModified());
}

TEST_F(FirstUse, WordsArePlainAndOnlyWhatAppliesIsOffered) {
    open();
    QString words;
    for (const QComboBox* box : window->findChildren<QComboBox*>()) {
        for (int k = 0; k < box->count(); ++k) words += " " + box->itemText(k);
    }
    EXPECT_FALSE(
        words.contains(QRegularExpression("\\b(sd|s?gd|l[12])\\b", QRegularExpression::CaseInsensitiveOption)));
    for (const QWidget* widget : window->findChildren<QWidget*>()) words += widget->toolTip();
    for (const QAction* action : window->findChildren<QAction*>()) words += action->text() + action->toolTip();
    EXPECT_FALSE(words.contains(QRegularExpression("[Pp]aper [AB]\\b")));

    EXPECT_EQ(find("overlay.floor")->accessibleName().toStdString(), "Least possible error · Ju et al., Prop. 2");
    EXPECT_FALSE(find("overlay.floor")->isHidden());
    EXPECT_TRUE(find("overlay.chance")->isHidden());
    EXPECT_EQ(tabs().join(' ').toStdString(), "Fit Many fits Two inputs Spectrum Conditioning Numbers Bounds");
    window->inspector().openTab("bounds");
    window->document().load(read_study(indexStudy));
    settle();
    EXPECT_TRUE(find("overlay.floor")->isHidden());
    EXPECT_FALSE(find("overlay.chance")->isHidden());
    EXPECT_EQ(tabs().join(' ').toStdString(), "Fit Spectrum Training Landscape Numbers");
}

TEST_F(FirstUse, HelpHasAGlossaryAndTheManualWithItsLinksAndPictures) {
    open();
    trigger("glossary");
    auto* page = find<QTextBrowser>("manual.text");
    EXPECT_TRUE(page->toPlainText().contains("Interpolation threshold"));
    type("manual.search", "ridge");
    EXPECT_EQ(page->textCursor().selectedText().toLower(), "ridge");
    emit page->anchorClicked(QUrl("settings.md#linked-settings"));
    EXPECT_EQ(page->textCursor().block().text(), "Linked settings");
    auto* list = find<QListWidget>("manual.pages");
    QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, list->visualItemRect(list->item(0)).center());
    EXPECT_TRUE(page->toPlainText().startsWith("Tutorial"));
    EXPECT_EQ(page->loadResource(QTextDocument::ImageResource, QUrl("images/window.png?300")).value<QImage>().width(),
              300);
}

TEST_F(FirstUse, TheCurveAndTheFitCanStandSideBySide) {
    openFirst();
    const auto corner = [&](const QWidget& view) { return view.mapTo(window.get(), QPoint()); };
    press(QKeySequence(Qt::Key_F3));
    EXPECT_EQ(corner(window->inspector()).y(), corner(window->plot()).y());
    EXPECT_NEAR(window->inspector().width(), window->plot().width(), 2);
    press(QKeySequence(Qt::Key_F3));
    EXPECT_EQ(corner(window->inspector()).x(), corner(window->plot()).x());
}

TEST_F(FirstUse, MovingTheCursorKeepsTheSamples) {
    openFirst();
    const auto shown = [&](const char* label) {
        std::vector<double> heights;
        for (const Point& point : markLabelled(window->inspector().view().figure(), label)->points)
            heights.push_back(point.y);
        return heights;
    };
    const std::vector<double> samples = shown("Samples");
    for (int step = 0; step < 5; ++step) {
        const std::vector<double> learned = shown("Learned");
        QTest::keyClick(&window->plot(), Qt::Key_Right);
        settle();
        EXPECT_EQ(shown("Samples"), samples);
        EXPECT_NE(shown("Learned"), learned);
    }
}

TEST_F(FirstUse, TheInspectorOpensOnTheTypicalRunAndSaysSo) {
    open();
    const Results& results = window->computation().results();
    const int run = typical_run(results).value();
    const double error = results.row(*window->computation().cursorCell(), run)->metrics[metric::test_mse];
    ASSERT_NE(run, 0);
    EXPECT_EQ(text("inspector.subject"), "NTK, p = 30, run " + std::to_string(run) + " (the most typical of 3)");
    EXPECT_THAT(window->inspector().view().figure().panels.at(0).title, testing::HasSubstr(short_number(error) + ","));
    window->resize(800, 600);
    ASSERT_TRUE(soon([&] { return window->centralWidget()->width() <= 800; }));
    EXPECT_TRUE(find("inspector.subject")->isVisible());
    EXPECT_GT(find("inspector.subject")->width(), 300);
}

TEST_F(FirstUse, PlayHasASpeedReadsStopAndKeepsItsSamples) {
    open();
    choose("play.speed", "0.25");
    const auto placeOfButton = [&] {
        return QRect(find("inspector.play")->mapTo(window.get(), QPoint()), find("inspector.play")->size());
    };
    const QRect place = placeOfButton();
    const int run = window->computation().shownRun();
    click("inspector.play");
    QCoreApplication::processEvents();
    EXPECT_EQ(find<QToolButton>("inspector.play")->text().remove('&'), "Stop");
    EXPECT_EQ(placeOfButton(), place);
    EXPECT_TRUE(find("play.speed")->isVisible());
    EXPECT_EQ(window->computation().shownRun(), run);
    click("inspector.play");
    EXPECT_EQ(find<QToolButton>("inspector.play")->text().remove('&'), "Play");
    EXPECT_FALSE(window->document().run());
    choose("play.speed", "4");
    click("inspector.play");
    EXPECT_TRUE(soon([&] { return number("p") == 1000; }));
}

TEST_F(FirstUse, EveryViewFillsTheWindowAndTheLargePadDraws) {
    open();
    for (const auto& [button, name] : {std::pair("plot.enlarge", "plot"),
                                       {"inspector.enlarge", "inspector.view"},
                                       {"truth.enlarge", "stage.sketch"}}) {
        click(button);
        settle();
        EXPECT_EQ(find(name)->width(), window->width()) << name;
        EXPECT_GT(find(name)->height(), 0.75 * window->height()) << name;
        press(QKeySequence(Qt::Key_Escape));
        for (const char* part : {"plot", "inspector.view", "sketch"}) EXPECT_TRUE(find(part)->isVisible()) << part;
    }
    press(QKeySequence(Qt::Key_F4));
    settle();
    auto* pad = static_cast<SketchPad*>(find("stage.sketch"));
    drag(pad, pad->handlePosition(2).toPoint(), pad->handlePosition(2).toPoint() + QPoint(0, 90));
    EXPECT_THAT(value_text(window->document().value("truth")), testing::StartsWith("pwl("));
    click("stage.shrink");
    press(QKeySequence(Qt::Key_F11));
    click("present.leave");
    EXPECT_FALSE(find<QAction>("present")->isChecked());
}

}  // namespace descent
