// The window loses no work and no file, and its controls show the study's true state.
#include <gmock/gmock.h>

#include <QApplication>
#include <QMimeData>
#include <QStandardPaths>

#include "core/base/system/files.hpp"
#include "tests/ui/window_fixture.hpp"

namespace descent {

class KeptWork : public Window {
protected:
    void writeTable(int rows) {
        std::string bytes = "a,b,y\n";
        for (int k = 0; k < rows; ++k)
            bytes += QString("%1,%2,%3.5\n").arg(k * k % 17).arg(k * 7 % 11).arg(k).toStdString();
        write_file(table.toStdString(), bytes);
    }

    void openTable() {
        writeTable(50);
        open(R"({"format": 1, "runs": 2, "settings": {"inputs": "data", "n": 30, "data": ")" + table.toStdString() +
             "\"}}");
    }

    [[nodiscard]] bool hasRows(double rows) const {
        const Computation& computation = window->computation();
        return computation.complete() && computation.results().plan->units[0].spec.problem().task->rows() == rows;
    }

    const QString table = folder.filePath("table.csv");
    const QString saved = folder.filePath("saved.descent");
};

TEST_F(KeptWork, SaveAsksBeforeItReplacesResultsByFewerOrByThoseOnOtherData) {
    openTable();
    ASSERT_TRUE(window->files().saveTo(saved));
    type("n", "20");
    settle();
    EXPECT_EQ(promptOf([&] { press(QKeySequence::Save); }), "");
    const std::string before = read_file(saved.toStdString());
    type("runs", "1");
    settle();
    EXPECT_THAT(promptOf([&] { press(QKeySequence::Save); }), testing::HasSubstr("holds 2 finished fits"));
    type("runs", "2");
    writeTable(40);
    ASSERT_TRUE(soon([&] { return hasRows(40); }));
    EXPECT_THAT(promptOf([&] { press(QKeySequence::Save); }), testing::HasSubstr("before it changed"));
    EXPECT_EQ(read_file(saved.toStdString()), before);
}

TEST_F(KeptWork, AFileThatIsMissingForAMomentIsStillFollowed) {
    openTable();
    QFile::remove(table);
    ASSERT_TRUE(soon([&] { return find("missing")->isVisible(); }));
    for (const int rows : {45, 60}) {
        writeTable(rows);
        EXPECT_TRUE(soon([&] { return hasRows(rows); }));
    }
    EXPECT_FALSE(find("missing")->isVisible());
}

TEST_F(KeptWork, ADroppedFileIsAlwaysCopied) {
    open();
    writeTable(20);
    QMimeData files;
    files.setUrls({QUrl::fromLocalFile(table)});
    const Qt::DropActions offered = Qt::MoveAction | Qt::CopyAction;
    QDragEnterEvent enter({400, 300}, offered, &files, Qt::LeftButton, Qt::ShiftModifier);
    QDragMoveEvent move({401, 300}, offered, &files, Qt::LeftButton, Qt::ShiftModifier);
    QDropEvent release({401, 300}, offered, &files, Qt::LeftButton, Qt::ShiftModifier);
    for (QDropEvent* event : std::initializer_list<QDropEvent*>{&enter, &move, &release}) {
        ASSERT_EQ(event->proposedAction(), Qt::MoveAction);
        QApplication::sendEvent(window.get(), event);
        EXPECT_TRUE(event->isAccepted());
        EXPECT_EQ(event->dropAction(), Qt::CopyAction);
    }
}

TEST_F(KeptWork, ACrashDuringAPreviewLosesNeitherTheStudyNorTheLesson) {
    open();
    window->restoreSession();
    trigger("addStep");
    type("draft.title", "My step");
    window->document().set({{"n", 23.0}});
    click("draft.preview");
    ASSERT_EQ(number("n"), 20);
    const QDir kept(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/recovery");
    QTest::qWait(1500);  // Long enough for the recovery file to be overwritten, if the preview did that.
    ASSERT_TRUE(soon([&] { return window->settled() && kept.entryList({"*.json", "*.lesson"}).size() == 2; }));
    // A crash leaves the files without a live lock.
    const QString own = kept.filePath(kept.entryList({"*.json"}).front());
    ASSERT_TRUE(QFile::copy(own, kept.filePath("crashed.json")));
    ASSERT_TRUE(QFile::copy(Recovery::lessonBeside(own), Recovery::lessonBeside(kept.filePath("crashed.json"))));
    open();
    window->restoreSession();
    click("offer.accept");
    EXPECT_EQ(number("n"), 23);
    const LessonDraft& draft = window->lessons().draft();
    ASSERT_NE(draft.step(), nullptr);
    EXPECT_EQ(draft.step()->title, "My step");
    EXPECT_TRUE(draft.modified());
    EXPECT_TRUE(kept.entryList({"crashed*"}).isEmpty());
}

TEST_F(KeptWork, LongResultsAreAskedAboutBeforeANewStudyReplacesThem) {
    open();
    window->files().askAboutResultsAfter(0);
    EXPECT_THAT(promptOf([&] { press(QKeySequence::New); }), testing::HasSubstr("Save the results"));
    EXPECT_EQ(study().title, "Small");
}

TEST_F(KeptWork, TheWindowSaysWhySavedRowsAreComputedAgain) {
    open();
    window->files().openPath(DESCENT_SAMPLES "/1.1/on-data.descent");
    settle();
    EXPECT_TRUE(find("problem")->isVisible());
    EXPECT_THAT(text("problem.text"), testing::HasSubstr("old data protocol"));
}

TEST_F(Window, AChangedSettingStaysOnShowWhenMoreIsClosed) {
    open(R"({"format": 1, "runs": 1, "settings": {"model": "two-layer", "steps": 5, "test_points": 9}})");
    EXPECT_FALSE(find("weight_decay")->isVisible());
    click("curves.more");
    type("weight_decay", "0.01");
    click("curves.more");
    EXPECT_TRUE(find("weight_decay")->isVisible());
    EXPECT_FALSE(find("batch")->isVisible());
}

TEST_F(Window, TheSummaryBoxSaysMeanWhereBiasAndVarianceAreShown) {
    open(
        R"({"format": 1, "runs": 3, "settings": {"test_points": 9}, "view": {"plots": [["test_mse", "bias_squared", "variance"]]}})");
    EXPECT_EQ(find<QComboBox>("summary")->currentData(), "mean");
    EXPECT_FALSE(find("summary")->isEnabled());
}

TEST_F(Window, EveryNamedTruthWorksFromANewStudy) {
    open(
        R"json({"format": 1, "runs": 1, "settings": {"inputs": "uniform", "d": 1, "n": 5, "truth": "2*u", "test_points": 9}})json");
    const auto* truths = find<QComboBox>("gallery");
    int chosen = 0;
    for (; truths->findData(QString::number(chosen)) >= 0; ++chosen) {
        choose("gallery", QString::number(chosen));
        settle();
        EXPECT_NE(window->document().value("truth"), Value(std::string("2*u")));
        EXPECT_EQ(window->computation().error().toStdString(), "") << value_text(window->document().value("truth"));
        window->document().history().undo();
    }
    EXPECT_GT(chosen, 20);
}

TEST_F(Window, ShiftAndTheWheelZoomAlsoWhenTheWheelIsReportedAsHorizontal) {
    std::vector<double> tops;
    for (const QPoint& turn : {QPoint(), QPoint(0, 120), QPoint(120, 0)}) {
        open();
        const QPointF at = window->plot().viewport()->rect().center();
        QWheelEvent wheel(at, window->plot().mapToGlobal(at), {}, turn, Qt::NoButton, Qt::ShiftModifier,
                          Qt::NoScrollPhase, false);
        QApplication::sendEvent(window->plot().viewport(), &wheel);
        tops.push_back(figure().panels.at(0).y.high);
    }
    EXPECT_LT(tops[1], tops[0]);
    EXPECT_EQ(tops[2], tops[1]);
}

}  // namespace descent
