// What the window says about a study stays true under edits.
#include <gmock/gmock.h>

#include <QApplication>
#include <QClipboard>
#include <QProcess>
#include <QSplitter>

#include "core/base/system/files.hpp"
#include "core/report/warnings.hpp"
#include "tests/data_set.hpp"
#include "tests/ui/window_fixture.hpp"
#include "ui/document/opening.hpp"

namespace descent {

using testing::HasSubstr;

TEST_F(Window, AWarningReadsTheSameBesideItsCurveInTheCaptionAndOnStandardError) {
    const std::string json =
        R"json({"format": 1, "runs": 1, "settings": {"model": "network", "steps": 3, "test_points": 9},
        "curves": [{"solver": "sgd", "label": "<b>SGD"}, {"label": "Exact"}]})json";
    open(json);
    const std::string warning = text("curves.trouble");
    EXPECT_THAT(warning, testing::StartsWith("<b>SGD: network does not use solver"));
    EXPECT_EQ(find<QLabel>("curves.trouble")->textFormat(), Qt::PlainText);
    EXPECT_THAT(figure().notes, testing::ElementsAre(warning));
    trigger("copyCaption");
    EXPECT_THAT(QApplication::clipboard()->text().toStdString(), HasSubstr(warning));

    write_file(folder.filePath("study.json").toStdString(), json);
    QProcess program;
    program.start(DESCENT_LAB, {"run", folder.filePath("study.json")});
    ASSERT_TRUE(program.waitForFinished());
    EXPECT_EQ(program.readAllStandardError().toStdString(), warning + "\ncomputed 2 of 2 fits\n");

    choose("solver", "exact");
    settle();
    EXPECT_FALSE(find("curves.trouble")->isVisible());
    EXPECT_FALSE(find("solver")->isVisible());
}

TEST_F(Window, AValueThatAnotherModelDoesNotReadWaitsWithoutAWarning) {
    open(R"({"format": 1, "runs": 1, "curves": [{"model": "fourier", "norm": "l1", "p": 9}]})");
    choose("model", "ntk");
    settle();
    EXPECT_THAT(figure().notes, testing::IsEmpty());
    choose("model", "fourier");
    EXPECT_EQ(value_text(window->document().value("norm")), "l1");
}

TEST_F(Window, TheVerdictFollowsTheSelectedCurve) {
    open();
    type("truth", "sin(3*theta)");
    settle();
    EXPECT_THAT(text("verdict"), HasSubstr("for the NTK without a bias, no n or p"));
    QTest::keyClick(find("curves"), Qt::Key_Down);
    settle();
    EXPECT_THAT(text("verdict"), HasSubstr("can be learned by Fourier features"));
}

TEST_F(Window, APresetsWordsGoOnceUntrueAndTheUsersOwnStay) {
    open();
    window->computation().setPaused(true);
    choose("gallery", "Cube");
    EXPECT_EQ(study().title, "Small");
    press(QKeySequence::Undo);
    press(QKeySequence("Ctrl+1"));
    const std::string words = study().title + study().description;
    ASSERT_NE(words, "");
    EXPECT_TRUE(find("noise_kind")->isVisible());
    type("seed", "5");
    EXPECT_EQ(study().title + study().description, words);
    const QSize plotSize = window->plot().size();
    choose("model", "random-features");
    settle();
    EXPECT_EQ(study().title + study().description + text("description"), "");
    EXPECT_EQ(window->plot().size(), plotSize);
    choose("model", "ntk");
    EXPECT_EQ(study().title + study().description, words);

    window->document().edit("title", [](Study& next) { next.title = "Mine"; });
    choose("gallery", "Cube");
    EXPECT_EQ(study().title + study().description, "Mine");
}

TEST_F(Window, AStepsTitleDoesNotOutliveItsLessonOnAnotherTruth) {
    open();
    trigger("lesson.learnable-functions");
    type("truth", "sin(3*theta)");
    EXPECT_NE(study().title, "");
    click("lesson.leave");
    EXPECT_EQ(study().title, "");
}

TEST_F(Window, NoLessonOpensAStepWithAWarning) {
    for (const std::string& name : lessonNames()) {
        for (const LessonStep& step : openLesson(name).steps) {
            if (lacks_its_data(step.study)) continue;
            const Results none(std::make_shared<const Plan>(make_plan(step.study, INFINITY)));
            for (const Warning& warning : warnings(step.study, none))
                ADD_FAILURE() << name << ", " << step.title << ": " << warning.text;
        }
    }
}

TEST_F(Window, ASweepThatWasLeftComesBackAsItWas) {
    open(R"({"format": 1, "runs": 1, "settings": {"test_points": 9}, "curves": [{"sweep_to": 60}],
        "sweep": {"over": "p", "from": 3, "to": 70, "points": 6}})");
    click("sweep.refine");
    const Sweep before = study().sweeps.at(0);
    ASSERT_TRUE(before.refine);
    for (const char* other : {"n", ""}) {
        choose("sweep.over", other);
        EXPECT_FALSE(study().sweeps_over("p"));
        EXPECT_FALSE(study().curves[0].sweep_to);
        choose("sweep.over", "p");
        EXPECT_EQ(study().sweeps.at(0), before);
        EXPECT_EQ(study().curves[0].sweep_to, 60);
    }
}

TEST_F(Window, APlotWithoutRoomCollapsesAndTheNextStepBringsItBack) {
    open();
    const Lesson lesson = openLesson("double-descent");
    trigger("lesson.double-descent");
    press(QKeySequence(Qt::Key_F11));
    for (int k = 0; k < 2; ++k) click("lesson.next");
    settle();
    const auto splitters = window->findChildren<QSplitter*>();
    QSplitter* down = *std::ranges::find(splitters, Qt::Vertical, &QSplitter::orientation);
    QWidget* handle = down->handle(1);
    const QPoint middle = handle->rect().center();
    QTest::mousePress(handle, Qt::LeftButton, {}, middle);
    QTest::mouseMove(handle, middle - QPoint(0, handle->y() - 5));
    QTest::mouseRelease(handle, Qt::LeftButton, {}, middle);
    EXPECT_EQ(down->sizes().front(), 0);
    press(QKeySequence(Qt::Key_PageDown));
    click("lesson.next");
    EXPECT_EQ(text("lesson.title"), lesson.steps[1].title);
    QCoreApplication::processEvents();
    EXPECT_GT(down->sizes().front(), 200);
}

}  // namespace descent
