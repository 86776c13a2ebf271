// Saving, opening, exporting and recovering from a crash, in the window.
#include <gmock/gmock.h>

#include <QApplication>
#include <QClipboard>
#include <QFileOpenEvent>
#include <QMessageBox>
#include <QMimeData>
#include <QProcess>
#include <QSettings>
#include <QStandardPaths>

#include "core/base/system/files.hpp"
#include "core/run/process_setup.hpp"
#include "tests/ui/window_fixture.hpp"
#include "ui/export/export_dialog.hpp"

namespace descent {

using testing::HasSubstr;

TEST_F(Window, WindowAndCommandLineAgree) {
    open();
    type("n", "31");
    settle();
    ASSERT_TRUE(window->files().exportRunsTo({folder.filePath("runs.csv")}));
    write_file(folder.filePath("study.json").toStdString(), smallStudy);
    QProcess program;
    program.start(DESCENT_LAB, {"run", folder.filePath("study.json"), "--set", "n=31", "--csv", "-"});
    ASSERT_TRUE(program.waitForFinished());
    EXPECT_EQ(program.readAllStandardOutput().toStdString(), read_file(folder.filePath("runs.csv").toStdString()));
}

TEST_F(Window, ReopeningAFinishedStudySolvesNothing) {
    open();
    const QString path = folder.filePath("saved.json");
    ASSERT_TRUE(window->files().saveTo(path));
    EXPECT_EQ(FileCommands::recentFiles().value(0), path);
    Runner other{set_up_process()};
    MainWindow second(other, load_study(path.toStdString()), path);
    ASSERT_TRUE(soon([&] { return second.settled(); }));
    EXPECT_TRUE(second.computation().complete());
    EXPECT_EQ(other.fits_begun(), 0U);
}

TEST_F(Window, AFilesResultsAreTakenUpAndNeverLostBySaving) {
    const std::string path = folder.filePath("saved.json").toStdString();
    const Study small = read_study(smallStudy).study;
    write_file(path, study_text(small, Runner(set_up_process()).run(small)));
    open(R"({"format": 1, "curves": []})");
    window->computation().setPaused(true);
    window->document().load({small});
    settle();
    window->files().openPath(QString::fromStdString(path));
    settle();
    EXPECT_TRUE(window->computation().complete());
    window->document().edit("plot", [](Study& next) { next.view.plots = {{{"min_eig"}}}; });
    for (int save = 0; save < 2; ++save, settle()) {
        ASSERT_TRUE(window->files().save());
        EXPECT_EQ(load_study(path).results->entries().size(), 10U);
    }
    EXPECT_EQ(runner.fits_begun(), 0U);
}

TEST_F(Window, ResultsThatAFileLacksAreAskedAbout) {
    const std::string path = folder.filePath("part.json").toStdString();
    const Study small = read_study(smallStudy).study;
    write_file(path, study_text(small, Runner(set_up_process()).run(small, {.shard = {0, 2}})));
    open(R"({"format": 1, "curves": []})");
    window->files().openPath(QString::fromStdString(path));
    settle();
    EXPECT_NE(promptOf([&] { EXPECT_FALSE(window->close()); }), "");
    EXPECT_NE(promptOf([&] { EXPECT_TRUE(window->close()); }, QMessageBox::AcceptRole), "");
    Runner other{set_up_process()};
    other.run(small, {.saved = {load_study(path).results}});
    EXPECT_EQ(other.fits_begun(), 0U);
}

TEST_F(Window, ANameWithADotStillGetsItsEnding) {
    open();
    savingAs("lecture 3.1", [&] { EXPECT_TRUE(window->files().saveAs()); });
    EXPECT_EQ(load_study(folder.filePath("lecture 3.1.descent").toStdString()).study.title, "Small");
}

TEST_F(Window, AStudyIsSavedAgainUnderEitherEnding) {
    for (const QString name : {"own.descent", "plain.json"}) {
        open();
        savingAs(name, [&] { EXPECT_TRUE(window->files().saveAs()); });
        open(indexStudy);
        window->files().openPath(folder.filePath(name));
        type("n", "21");
        settle();
        press(QKeySequence::Save);
        EXPECT_EQ(load_study(folder.filePath(name).toStdString()).study.resolved(0).stated_problem().n, 21);
    }
}

TEST_F(Window, ADoubleClickOnAMacOpensAStudyOrALesson) {
    open(indexStudy);
    window->restoreSession();
    const auto doubleClick = [this](const QString& name, const std::string& bytes) {
        write_file(folder.filePath(name).toStdString(), bytes);
        QFileOpenEvent event(folder.filePath(name));
        QApplication::sendEvent(qApp, &event);
        settle();
    };
    doubleClick("a.descent", smallStudy);
    EXPECT_EQ(study().title, "Small");
    for (const std::string name : {"a.descent-lesson", "a.json"}) {
        doubleClick(QString::fromStdString(name),
                    R"({"format": 1, "title": "L", "steps": [{"title": ")" + name + "\"}]}");
        EXPECT_EQ(text("lesson.title"), name);
    }
    EXPECT_FALSE(window->windowIcon().pixmap(32).isNull());
}

TEST_F(Window, TheEndingOfAnotherKindOfFileIsRefusedAndAskedForAgain) {
    open();
    QString said;
    const auto answer = [&](QWidget& dialog) {
        auto* box = qobject_cast<QMessageBox*>(&dialog);
        if (box == nullptr) return enterFileName(dialog, said.isEmpty() ? "anim.gif" : "anim.png");
        said = box->text();
        QTest::mouseClick(box->button(QMessageBox::Ok), Qt::LeftButton);
    };
    EXPECT_EQ(answering([&] { window->files().exportPng(); }, answer), 3);
    EXPECT_THAT(said.toStdString(), testing::AnyOf(HasSubstr("GIF image"), HasSubstr("Graphics Interchange Format")));
    EXPECT_EQ(QDir(folder.path()).entryList(QDir::Files), QStringList{"anim.png"});
}

TEST_F(Window, ATableForExcelHasAByteOrderMarkAndTheSameBytesAfterIt) {
    open();
    for (const int filter : {0, 1}) savingAs(QString::number(filter), [&] { window->files().exportRuns(); }, filter);
    const std::string plain = read_file(folder.filePath("0.csv").toStdString());
    EXPECT_THAT(plain, testing::StartsWith("curve,"));
    EXPECT_EQ(read_file(folder.filePath("1.csv").toStdString()), "\xEF\xBB\xBF" + plain);
}

TEST_F(Window, SavingOverAFileThatHasChangedAsksFirst) {
    open();
    const std::string path = folder.filePath("study.json").toStdString();
    ASSERT_TRUE(window->files().saveTo(QString::fromStdString(path)));
    type("n", "21");
    settle();
    press(QKeySequence::Save);
    EXPECT_FALSE(window->isWindowModified());

    write_file(path, indexStudy);
    type("n", "22");
    settle();
    EXPECT_NE(promptOf([&] { EXPECT_FALSE(window->files().save()); }), "");
    EXPECT_EQ(read_file(path), indexStudy);
    EXPECT_TRUE(window->isWindowModified());
    EXPECT_NE(promptOf([&] { EXPECT_TRUE(window->files().save()); }, QMessageBox::DestructiveRole), "");
    EXPECT_TRUE(load_study(path).study.same_work(study()));
}

TEST_F(Window, AWrongStudyExportsNothing) {
    open();
    type("truth", "log(u)");
    settle();
    EXPECT_FALSE(window->files().exportRunsTo({folder.filePath("runs.csv")}));
    EXPECT_THAT(text("problem.text"), HasSubstr("The study has an error, so it cannot be exported"));
}

TEST_F(Window, UnsavedChangesAreAskedAboutAndAFailedSaveSaysWhy) {
    open();
    type("n", "21");
    EXPECT_FALSE(window->files().saveTo(folder.filePath("absent/study.json")));
    EXPECT_THAT(text("problem.text"), HasSubstr("No such file"));
    EXPECT_NE(promptOf([&] { window->files().openPath("single-index"); }), "");
    EXPECT_EQ(number("n"), 21);
    EXPECT_NE(promptOf([&] { EXPECT_FALSE(window->close()); }), "");
    ASSERT_TRUE(window->files().saveTo(folder.filePath("study.json")));
    type("n", "22");
    settle();
    EXPECT_NE(promptOf([&] { EXPECT_TRUE(window->close()); }, QMessageBox::AcceptRole), "");
    EXPECT_EQ(load_study(folder.filePath("study.json").toStdString()).study.resolved(0).stated_problem().n, 22);
}

TEST_F(Window, AfterACrashTheNextStartOffersTheLastState) {
    open();
    window->restoreSession();
    type("n", "23");
    const QDir kept(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/recovery");
    ASSERT_TRUE(soon([&] { return !kept.entryList({"*.json"}).isEmpty(); }));
    EXPECT_TRUE(Recovery::abandoned().isEmpty());
    // A crash leaves the file without a live lock.
    ASSERT_TRUE(QFile::copy(kept.filePath(kept.entryList({"*.json"}).front()), kept.filePath("crashed.json")));
    open();
    window->restoreSession();
    click("offer.accept");
    EXPECT_EQ(number("n"), 23);
    EXPECT_TRUE(window->isWindowModified());
    EXPECT_TRUE(Recovery::abandoned().isEmpty());
}

TEST_F(Window, TheFirstStartOffersALessonAndTheLayoutIsRemembered) {
    QSettings().clear();
    open();
    window->restoreSession();
    EXPECT_TRUE(find("offer")->isVisible());
    EXPECT_EQ(QApplication::activeModalWidget(), nullptr);
    press(QKeySequence(Qt::Key_F8));
    window->close();
    open();
    window->restoreSession();
    EXPECT_FALSE(find("offer")->isVisible());
    EXPECT_FALSE(window->inspector().isVisible());
    QSettings().clear();
}

TEST_F(Window, AnExportHasItsOwnSizeAndCanBeDroppedBackIn) {
    open();
    press(QKeySequence("Ctrl+E"));
    auto* dialog = find<ExportDialog>("export");
    choose("export.size", "column");
    type("export.title", "a<b & <img src=x>");
    type("export.y.to", "5");
    EXPECT_EQ(dialog->figure().panels[0].y.high, 5);
    const QString path = folder.filePath("figure.png");
    ASSERT_TRUE(dialog->saveAs({path}));
    EXPECT_EQ(QImage(path).size(), QSize(2008, 1772));
    click("export.copy");
    EXPECT_EQ(read_study(QApplication::clipboard()->mimeData()->data("image/png").toStdString()).study.title,
              "a<b & <img src=x>");
    click("export.caption");
    EXPECT_THAT(QApplication::clipboard()->text().toStdString(), HasSubstr("over 3 runs"));
    choose("export.what", "inspector");
    EXPECT_NE(markLabelled(dialog->figure(), "Learned"), nullptr);
    const Study exported = study();

    open(indexStudy);
    drop({path});
    EXPECT_TRUE(study().same_work(exported));
    EXPECT_EQ(study().view, exported.view);
    EXPECT_TRUE(window->document().path().isEmpty());
}

}  // namespace descent
