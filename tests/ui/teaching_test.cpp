// Guessing before a curve is shown, a lesson's words, and writing a lesson in the window.
#include <gmock/gmock.h>

#include <QListWidget>
#include <QMenu>
#include <QPlainTextEdit>
#include <QSettings>

#include "core/base/system/files.hpp"
#include "core/io/data_records.hpp"
#include "tests/ui/window_fixture.hpp"
#include "ui/lessons/lesson_html.hpp"

namespace descent {

class Teaching : public Window {
protected:
    void SetUp() override {
        QSettings().remove("lessons");
        open();
    }

    void give(const std::string& steps) {
        window->lessons().start(read_lesson(R"({"format": 1, "title": "T", "study": )" + std::string(smallStudy) +
                                            R"(, "steps": )" + steps + "}"));
        settle();
    }

    const Lesson& draft() { return window->lessons().draft().lesson(); }

    void addTwoSteps() {
        trigger("addStep");
        type("draft.title", "First");
        window->document().set({{"noise", 0.3}, {"p", 100.0}});
        window->document().select(1, std::nullopt);
        window->inspector().openTab("spectrum");
        click("draft.add");
        type("draft.title", "Second");
    }
};

TEST_F(Teaching, AClickerShowsTheCurveThenTheAnswerThenMovesOnToWhatWasLearned) {
    give(
        R"([{"title": "It falls", "guess": true, "answer": "Yes.", "try": "See it fall.", "controls": ["n"], "inspector": "fit"},
             {"title": "Plain"}])");
    EXPECT_EQ(figure().title, "");
    EXPECT_EQ(markLabelled(figure(), "NTK"), nullptr);
    EXPECT_EQ(figure().legend().size(), 2) << "only the guess, and the error of predicting zero to go by";
    for (const QLabel* label : window->findChildren<QLabel*>())
        EXPECT_FALSE(label->isVisible() && label->text().contains(" fall"));
    EXPECT_FALSE(window->windowTitle().contains("Small"));
    for (const char* name : {"exportFigure", "copyFigure"}) EXPECT_FALSE(find<QAction>(name)->isEnabled());
    for (const char* key : {"F7", "F8"}) press(QKeySequence(key));
    for (const char* name : {"inspector.view", "n", "lesson.answer"}) EXPECT_FALSE(find(name)->isVisible()) << name;

    press(QKeySequence(Qt::Key_PageDown));
    settle();
    expectFreshPlot();
    EXPECT_EQ(text("lesson.title"), "It falls");
    for (const char* name : {"inspector.view", "n"}) EXPECT_TRUE(find(name)->isVisible()) << name;
    EXPECT_FALSE(find("lesson.answer")->isVisible());
    press(QKeySequence(Qt::Key_PageDown));
    EXPECT_TRUE(find("lesson.answer")->isVisible());
    press(QKeySequence(Qt::Key_PageDown));
    EXPECT_EQ(text("lesson.title"), "Plain");
    press(QKeySequence(Qt::Key_PageDown));
    EXPECT_THAT(text("lesson.text"), testing::HasSubstr("<b>It falls</b><br>Yes."));
    EXPECT_FALSE(find("lesson.next")->isEnabled());
    for (int k = 0; k < 2; ++k) press(QKeySequence(Qt::Key_PageUp));
    EXPECT_EQ(text("lesson.title"), "Guess first");
}

TEST_F(Teaching, ASketchedGuessStaysUnderTheCurveUntilTheNextStep) {
    give(R"([{"title": "a", "guess": true}, {"title": "b"}])");
    StudyPlot& plot = window->plot();
    const auto sketch = [&] { drag(plot.viewport(), plot.positionOf(0, {10, 1}), plot.positionOf(0, {100, 0.1})); };
    sketch();
    click("lesson.clear");
    EXPECT_TRUE(markLabelled(figure(), "Your guess")->points.empty());
    sketch();
    EXPECT_EQ(number("p"), 30) << "the drag moves no cursor";
    click("lesson.reveal");
    settle();
    const Point end = markLabelled(figure(), "Your guess")->points.back();
    EXPECT_NEAR(end.x, 100, 2);
    EXPECT_NEAR(end.y, 0.1, 0.005);
    EXPECT_NE(markLabelled(figure(), "NTK"), nullptr);
    click("lesson.next");
    settle();
    EXPECT_EQ(markLabelled(figure(), "Your guess"), nullptr);
}

TEST_F(Teaching, ASketchedGuessIsSeenAgainstTheCurveBeforeTheInspectorGrows) {
    give(R"([{"title": "a", "guess": true, "large": "inspector", "answer": "b"}])");
    drag(window->plot().viewport(), {300, 200}, {500, 300});
    click("lesson.next");
    EXPECT_TRUE(window->plot().isVisible());
    click("lesson.next");
    EXPECT_FALSE(window->plot().isVisible());
}

TEST_F(Teaching, AStepChoosesWhatIsLarge) {
    give(
        R"([{"title": "a", "large": "truth"}, {"title": "b", "large": "inspector", "curve": 1}, {"title": "c", "large": "plot"}])");
    for (const std::string large : {"stage.sketch", "inspector.view", "plot"}) {
        for (const char* view : {"stage.sketch", "inspector.view", "plot"})
            EXPECT_EQ(find(view)->isVisible(), view == large);
        EXPECT_EQ(window->document().curve(), large == "inspector.view" ? 1 : 0);
        EXPECT_TRUE(find("lesson.title")->isVisible());
        click("lesson.next");
    }
}

TEST_F(Teaching, WatchingItLearnEndsOnTheLinkAndLarge) {
    window->lessons().start({.title = "T", .steps = {builtInLesson("hidden-direction").steps.at(1)}});
    click("lesson.next");
    settle();
    const FigureView& view = window->inspector().view();
    EXPECT_GT(view.pageLayout().frames.at(0).area.width(), 600);
    const Panel& fit = view.figure().panels.at(0);
    const std::vector<Point>& learned = std::ranges::find(fit.marks, "Learned", &Mark::label)->points;
    const std::vector<Point>& truth = std::ranges::find(fit.marks, "Truth", &Mark::label)->points;
    ASSERT_GT(truth.size(), 20U);
    for (std::size_t k = 0; k < truth.size(); ++k) {
        if (std::abs(truth[k].x) > 2) continue;
        EXPECT_NEAR(learned[k].y, truth[k].y, 0.45);
    }
}

TEST(Passages, AreMarkdownAndMathematicsOnlyWhereTheFileAsks) {
    const std::string words =
        "**b** *i* `c` <img src=x> $a_1 * b_2 * c$ ![](x.png) [l](http://localhost) 5$\n\n- one\n- two";
    const auto html = [&](bool markdown, bool math) {
        return passageHtml({.markdown = markdown, .math = math}, words).toStdString();
    };
    using testing::HasSubstr;
    EXPECT_THAT(html(false, false), HasSubstr("**b** *i* `c` &lt;img src=x&gt; $a_1 * b_2 * c$"));
    EXPECT_THAT(html(true, false), HasSubstr("<b>b</b> <i>i</i> <code>c</code> &lt;img src=x&gt; $a_1"));
    EXPECT_THAT(html(false, true), testing::AllOf(HasSubstr("**b**"), HasSubstr("<sub>1</sub>")));
    EXPECT_THAT(html(true, true),
                testing::AllOf(HasSubstr("<sub>2</sub>"), HasSubstr(">two</li></ul>"), HasSubstr(" l 5$")));
    const auto both = [](const std::string& text) {
        return passageHtml({.markdown = true, .math = true}, text).toStdString();
    };
    EXPECT_THAT(both("5*d and sin(3*u)*cos(u)"), HasSubstr("5*d and sin(3*u)*cos(u)"));
    EXPECT_THAT(both("It costs $5.\n\nThe width $p$ grows: $$p^2$$"),
                testing::AllOf(HasSubstr("$5."), HasSubstr("width <i>p</i>"), HasSubstr("<sup>2</sup></p>")));
    EXPECT_THAT(both("1. a\n   - b\n2. c"), HasSubstr("2. c"));
    for (const char* tag : {"<img", "<a "}) EXPECT_THAT(html(true, true), testing::Not(HasSubstr(tag)));
}

TEST_F(Teaching, StepsAreAddedWrittenReorderedAndUndone) {
    addTwoSteps();
    type("draft.predict", "Will it?", false);
    click("draft.guess");
    choose("draft.large", "inspector");
    const LessonStep second = draft().steps.at(1);
    EXPECT_EQ(second.title + second.predict + second.inspector + second.large, "SecondWill it?spectruminspector");
    EXPECT_TRUE(second.guess && second.curve == 1 && second.study.same_work(study()));
    QMenu* controls = find<QToolButton>("draft.controls")->menu();
    emit controls->aboutToShow();
    controls->actions().front()->trigger();
    EXPECT_EQ(draft().steps[1].controls, std::vector<std::string>{"p"});

    click("draft.up");
    EXPECT_EQ(draft().steps[0].title, "Second");
    click("draft.remove");
    ASSERT_EQ(draft().steps.size(), 1);
    for (int k = 0; k < 3; ++k) press(QKeySequence::Undo);
    EXPECT_EQ(draft().steps.at(1), second);
    find("draft.predict")->setFocus();
    for (int k = 0; k < 3; ++k) press(QKeySequence::Undo);
    EXPECT_EQ(find<QPlainTextEdit>("draft.predict")->toPlainText(), "");
    EXPECT_EQ(number("noise"), 0.3) << "the study has a history of its own";

    auto* list = find<QListWidget>("draft.steps");
    QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, list->visualItemRect(list->item(0)).center());
    click("draft.show");
    EXPECT_EQ(number("noise"), 0.1);
    window->document().set({{"n", 7.0}});
    click("draft.take");
    EXPECT_EQ(draft().steps[0].study.resolved(0).number("n"), 7);
    EXPECT_EQ(draft().steps[0].title, "First");
}

TEST_F(Teaching, APreviewGivesTheLessonAndBringsTheUnsavedStudyBack) {
    addTwoSteps();
    window->document().set({{"n", 11.0}});
    const Study mine = study();
    click("draft.preview");
    EXPECT_EQ(text("lesson.title"), "Second");
    EXPECT_EQ(number("p"), 100);
    EXPECT_EQ(number("n"), 20);
    click("lesson.leave");
    EXPECT_EQ(study(), mine);
    EXPECT_TRUE(window->isWindowModified());
    EXPECT_TRUE(find("draft.steps")->isVisible());
}

TEST_F(Teaching, ASavedLessonJoinsTheMenuAndNoneIsLostUnasked) {
    addTwoSteps();
    window->files().setDisposable(true);
    EXPECT_NE(promptOf([&] { EXPECT_FALSE(window->close()); }), "");
    type("draft.name", "Q&A");
    type("draft.learned", "One\rTwo", false);
    type("draft.title", "\b");
    click("draft.saveLesson");
    EXPECT_THAT(text("problem.text"), testing::HasSubstr("step 2: \"title\" is missing"));
    press(QKeySequence::Undo);
    savingAs("mine.json", [&] { click("draft.saveLesson"); });
    const Lesson written = draft();

    open();
    emit find<QMenu>("lessons")->aboutToShow();
    EXPECT_EQ(find<QAction>("ownLesson")->text(), "Q&&A");
    trigger("ownLesson");
    EXPECT_EQ(text("lesson.title"), "First");
    trigger("editLesson");
    EXPECT_EQ(draft().learned, (std::vector<std::string>{"One", "Two"}));
    EXPECT_EQ(lesson_text(draft(), {}), lesson_text(written, {}));
    EXPECT_EQ(window->lessons().draft().path(), folder.filePath("mine.json"));
}

TEST_F(Teaching, NeitherAnOlderCopyNorASaveReplacesNewerWork) {
    addTwoSteps();
    const QString path = folder.filePath("mine.json");
    savingAs("mine.json", [&] { press(QKeySequence::Save); });
    type("draft.text", "Newer $\\nope$", false);
    EXPECT_THAT(text("draft.fault"), testing::HasSubstr("nope"));
    window->files().setDisposable(true);
    window->lessons().open(path);
    trigger("editLesson");
    EXPECT_THAT(draft().steps.at(1).text, testing::StartsWith("Newer"));
    EXPECT_EQ(window->lessons().draft().selected(), 0) << "the step that was on show";

    write_file(path.toStdString(), "edited elsewhere");
    EXPECT_NE(promptOf([&] { click("draft.saveLesson"); }), "");
    EXPECT_EQ(read_file(path.toStdString()), "edited elsewhere");
}

TEST_F(Teaching, APresetsDescriptionBecomesTheAnswerAndSoGivesNothingAway) {
    window->document().edit("describe", [](Study& next) { next.description = "It falls."; });
    trigger("addStep");
    EXPECT_EQ(draft().steps.at(0).answer, "It falls.");
    EXPECT_EQ(draft().steps[0].text + draft().steps[0].study.description, "");
}

TEST_F(Teaching, AHandoutHasTheAnswersOnlyIfAsked) {
    trigger("addStep");
    type("draft.answer", "Forty-two");
    for (const auto& [name, filter] : {std::pair("with.html", 1), {"without.html", 0}}) {
        savingAs(name, [&] { click("draft.handout"); }, filter);
        EXPECT_EQ(read_file(folder.filePath(name).toStdString()).find("Forty-two") != std::string::npos, filter == 1);
    }
}

TEST(Lessons, SurviveBeingWrittenAndReadAgain) {
    for (const std::string& name : lessonNames()) {
        const Lesson lesson = builtInLesson(name);
        const std::string once = lesson_text(lesson, {});
        const Lesson again = read_lesson(once);
        EXPECT_EQ(again.learned, lesson.learned);
        ASSERT_EQ(again.steps.size(), lesson.steps.size());
        for (std::size_t k = 0; k < again.steps.size(); ++k) {
            LessonStep step = again.steps[k];
            EXPECT_TRUE(can_share_results(step.study, lesson.steps[k].study)) << step.title;
            EXPECT_EQ(step.study.view, lesson.steps[k].study.view);
            step.study = lesson.steps[k].study;
            EXPECT_EQ(step, lesson.steps[k]);
        }
    }
}

}  // namespace descent
