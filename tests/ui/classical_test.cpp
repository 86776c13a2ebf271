// The classical chapter: what its presets and its lesson claim, and its commands in the window.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/base/system/files.hpp"
#include "core/tables/zip_archive.hpp"
#include "tests/ui/claims.hpp"
#include "tests/ui/window_fixture.hpp"

namespace descent {
namespace {

double bottomOf(const std::map<double, double>& values) {
    return std::ranges::min_element(values, {}, [](const auto& entry) { return entry.second; })->first;
}

/// A workbook whose first sheet has only a title. Its second has 40 rows of two inputs, and its third of one.
std::string threeSheets() {
    std::vector<std::pair<std::string, std::string>> files;
    std::string sheets;
    std::string links;
    for (const auto& [name, columns] : {std::pair("Cover", 0), {"Wide", 3}, {"Narrow", 2}}) {
        sheets += fmt::format(R"(<sheet name="{0}" id="{0}"/>)", name);
        links += fmt::format(R"(<Relationship Id="{0}" Type="/worksheet" Target="{0}.xml"/>)", name);
        std::string rows = columns > 0 ? "" : R"(<row><c t="str"><v>Report</v></c></row>)";
        for (int row = 1; columns > 0 && row <= 40; ++row) {
            rows += "<row>";
            for (int k = 0; k < columns; ++k) rows += fmt::format("<c><v>{}.5</v></c>", row * row * (k + 2) % 43);
            rows += "</row>";
        }
        files.emplace_back(fmt::format("xl/{}.xml", name), fmt::format("<s><sheetData>{}</sheetData></s>", rows));
    }
    files.emplace_back("xl/workbook.xml", "<workbook><sheets>" + sheets + "</sheets></workbook>");
    files.emplace_back("xl/_rels/workbook.xml.rels", "<Relationships>" + links + "</Relationships>");
    return zipped(files);
}

}  // namespace

TEST_P(Claims, ClassicalChapter) {
    const auto both = [&](int step, const std::string& preset, const std::function<void()>& check) {
        turnTo("classical", step);
        check();
        openPreset(preset);
        check();
    };
    both(1, "neighbors", [&] {
        EXPECT_EQ(at(1, "train_error"), 0);
        EXPECT_LT(at(15, "test_error"), 0.85 * at(1, "test_error"));
        EXPECT_LT(at(15, "test_error"), 0.6 * at(101, "test_error"));
    });
    both(2, "cross-validation", [&] {
        EXPECT_EQ(bottomOf(along("train_mse")), 16);
        EXPECT_NEAR(bottomOf(along("loo_mse")), bottomOf(along("test_mse")), 1);
        EXPECT_NEAR(at(6, "loo_mse") - at(6), 0.09, 0.02);
    });
    both(3, "lasso-path", [&] {
        study.view.plots = {{{"nonzeros"}}};
        EXPECT_LT(2 * at(0.2), std::min(at(0.002), at(2)));
        EXPECT_NEAR(at(0.7, "nonzeros"), 4, 1);
        EXPECT_GT(at(0.01, "nonzeros"), 48);
    });
    turnTo("classical", 4);
    EXPECT_LT(at(32), at(1) / 4);
    EXPECT_LT(at(64), 1.1 * at(32));
    both(5, "shift", [&] {
        for (const int curve : {0, 1, 2}) {
            EXPECT_LT(at(0, "test_mse", curve), 0.02);
            EXPECT_GT(at(1.5, "test_mse", curve), 0.5);
        }
    });
    turnTo("classical", 6);
    EXPECT_LT(at(200, "train_mse"), 1e-12);
    EXPECT_LT(at(65), std::min(at(2) / 1.5, at(200) / 10));
    openPreset("ensembles");
    EXPECT_LT(at(180, "test_mse", 1), at(180) / 2.5);
    EXPECT_LT(at(180, "test_mse", 2), at(180) / 6);
}

class Classical : public Window {
protected:
    void chooseFile(const QString& name, const std::function<void()>& action) {
        EXPECT_EQ(answering(action, [&](QWidget& dialog) { enterFileName(dialog, name); }), 1);
    }
    void TearDown() override { window.reset(); }

    Runner unused{1};  ///< The fixture's own runner remembers the rows that it has computed.
};

TEST_F(Classical, ASavedStudyBecomesARowWithoutBeingComputedAgain) {
    open(R"({"format": 1, "title": "Lower", "curves": [{"model": "knn"}], "runs": 4, "seed": 5,
             "sweep": {"over": "neighbors", "values": [1, 3, 9]}})");
    const std::vector<double> lower = plottedNumbers(figure());
    ASSERT_TRUE(window->files().saveTo(folder.filePath("lower.descent")));
    window.reset();
    window = std::make_unique<MainWindow>(unused, read_study(smallStudy));
    window->show();
    ASSERT_TRUE(QTest::qWaitForWindowActive(window.get()));
    settle();
    const std::size_t fits = unused.fits_begun();
    const Study before = study();

    chooseFile("lower.descent", [&] { trigger("addStudy"); });
    settle();
    EXPECT_EQ(unused.fits_begun(), fits);
    ASSERT_EQ(figure().panels.size(), 2U);
    EXPECT_EQ(figure().panels[1].heading(), "(b) Lower");
    EXPECT_EQ(plottedNumbers({.panels = {figure().panels[1]}}), lower);
    EXPECT_NE(markLabelled(figure(), "Nearest")->stroke.colour, markLabelled(figure(), "NTK")->stroke.colour);

    QWidget* plot = window->plot().viewport();
    drag(plot, {plot->width() / 3, plot->height() * 2 / 3}, {plot->width() * 2 / 3, plot->height() * 2 / 3});
    EXPECT_EQ(study().cursor, before.cursor);
    ASSERT_TRUE(window->files().saveTo(folder.filePath("both.descent")));
    const StudyFile saved = load_study(folder.filePath("both.descent").toStdString());
    EXPECT_TRUE(Runner(1).run(saved.study, {.saved = {saved.results}, .known_only = true}).complete());
    press(QKeySequence::Undo);
    settle();
    EXPECT_TRUE(study() == before);
    EXPECT_EQ(figure().panels.size(), 1U);
}

TEST_F(Classical, AWorkbookOpensOnItsFirstTableAndTakesAnotherSheetAndATestSet) {
    open();
    write_file(folder.filePath("book.xlsx").toStdString(), threeSheets());
    write_file(folder.filePath("test.csv").toStdString(), "1.25,2\n3,5.25\n8.25,13\n");
    drop({folder.filePath("book.xlsx")});
    EXPECT_THAT(text("file.words"), testing::HasSubstr("40 rows of 2 inputs"));
    choose("preview.sheet", "Narrow");
    settle();
    EXPECT_THAT(text("file.words"), testing::HasSubstr("40 rows of 1 input,"));

    chooseFile("test.csv", [&] { click("preview.chooseTestSet"); });
    ASSERT_TRUE(soon([&] { return text("preview.testSet") == "Test set: test.csv"; }));
    settle();
    EXPECT_THAT(text("file.words"), testing::HasSubstr("3 more are the test set"));
    expectFreshPlot();
    click("preview.removeTestSet");
    settle();
    EXPECT_THAT(text("file.words"), testing::Not(testing::HasSubstr("test set")));
}

TEST_F(Classical, TheCoefficientsFollowTheCursorAndTheSweep) {
    open(R"({"format": 1, "settings": {"model": "linear", "inputs": "gaussian", "d": 20, "truth": "x2", "lasso": 0.5},
             "sweep": {"over": "lasso", "values": [0.01, 0.5, 50]}, "runs": 1})");
    window->inspector().openTab("coefficients");
    settle();
    const auto shown = [&] { return window->inspector().view().figure().panels.at(0); };
    EXPECT_EQ(shown().marks.at(0).label, "x2");
    EXPECT_THAT(shown().title, testing::HasSubstr("1 of 20"));
    QTest::keyClick(&window->plot(), Qt::Key_Right);
    settle();
    EXPECT_THAT(shown().title, testing::HasSubstr("0 of 20"));
    window->document().edit("", [](Study& study) { study.sweeps[0].values.push_back(70); });
    settle();
    EXPECT_EQ(shown().marks.at(0).points.size(), 4U);
}

}  // namespace descent
