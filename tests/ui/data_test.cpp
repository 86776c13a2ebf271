// Users' own data in the window.
#include <gmock/gmock.h>

#include <QFile>
#include <QLabel>
#include <QSlider>
#include <QTableWidget>

#include "core/base/system/files.hpp"
#include "tests/ui/window_fixture.hpp"
#include "ui/export/figure_files.hpp"

namespace descent {

class OwnData : public Window {
protected:
    QString written(const QString& name, const std::string& bytes) {
        write_file(folder.filePath(name).toStdString(), bytes);
        return folder.filePath(name);
    }

    QString flowers(int shift = 0) {
        std::string bytes = "id;<b>kind</b>;petal;stem;height\n";
        for (int k = 1; k <= 50; ++k) {
            bytes += QString("%1;%2;%3,5;%4;%5\n")
                         .arg(k)
                         .arg(std::array{"<i>a", "b", "c"}.at(k % 3))
                         .arg(k * k % 17)
                         .arg(k == 2 ? "NA" : QString::number(k * 7 % 11))
                         .arg(k % 3 * 4 + (k * k + shift) % 17)
                         .toStdString();
        }
        return written("flowers.csv", bytes);
    }

    [[nodiscard]] const Panel& inspected() const { return window->inspector().view().figure().panels.at(0); }
};

TEST_F(OwnData, NoExportReplacesTheData) {
    open();
    const QString path = flowers();
    const std::string bytes = read_file(path.toStdString());
    drop({path});
    EXPECT_FALSE(window->files().exportRunsTo({path}));
    EXPECT_EQ(read_file(path.toStdString()), bytes);
    EXPECT_TRUE(window->files().exportRunsTo({folder.filePath("runs.csv")}));
}

TEST_F(OwnData, ADroppedTableGivesACurveAndAPreviewThatOverrulesGuesses) {
    open();
    drop({flowers()});
    expectFreshPlot();
    EXPECT_THAT(text("file.words"), testing::HasSubstr("50 rows of 5 inputs, to predict 'height'"));
    EXPECT_FALSE(find("truth")->isVisible() || find("d")->isVisible());
    EXPECT_EQ(inspected().y.label, "Predicted height");
    const auto* table = find<QTableWidget>("preview.table");
    EXPECT_EQ(table->item(2, 0)->text(), "left out: row numbers");
    EXPECT_EQ(table->item(2, 3)->text(), "1 missing, filled in");
    EXPECT_EQ(table->item(3, 2)->text(), "1,5");

    choose("preview.use1", "numbers");
    choose("preview.use4", "ignore");
    choose("preview.use2", "target");
    settle();
    EXPECT_THAT(text("preview.words"), testing::HasSubstr("3 inputs, to predict '<b>kind</b>': 3 classes"));
    EXPECT_EQ(find<QLabel>("preview.words")->textFormat(), Qt::PlainText);
    EXPECT_EQ(figure().panels.at(1).y.label, "Share misclassified (test)");
    EXPECT_THAT(inspected().x.names, testing::ElementsAre("<i>a", "b", "c"));
    double counted = 0;
    for (const HeatMap::Tile& tile : inspected().heat.value().tiles) counted += tile.value;
    EXPECT_EQ(counted, 10);
    for (const auto& [name, text] :
         {std::pair("a.svg", "&lt;i&gt;a"), {"a.tex", "\\textless{}i"}, {"a.py", "\"<i>a\""}}) {
        const std::string path = folder.filePath(name).toStdString();
        writeFigure({window->inspector().view().figure(), study(), window->computation().results()}, path);
        EXPECT_THAT(read_file(path), testing::HasSubstr(text));
    }

    QTest::keyClick(find<QSlider>("n.slider"), Qt::Key_End);
    settle();
    EXPECT_EQ(number("n"), 40);
    expectFreshPlot();
}

TEST_F(OwnData, ImagesFindTheirLabelsAndShowTheWorstMistakes) {
    std::string images("\0\0\x08\x03\0\0\0\x3C\0\0\0\x04\0\0\0\x05", 16);
    std::string labels("\0\0\x08\x01\0\0\0\x3C", 8);
    for (int k = 0; k < 60 * 20; ++k) images += static_cast<char>(k * k % 251);
    for (int k = 0; k < 60; ++k) labels += static_cast<char>(k % 4);
    open();
    EXPECT_FALSE(find<QTabBar>("inspector.tabs")->isTabVisible(3));
    const QString path = written("my-images-idx3-ubyte", images);
    drop({path});
    EXPECT_THAT(text("problem.text"), testing::HasSubstr("file of its labels"));
    written("my-labels-idx1-ubyte", labels);
    drop({path});
    EXPECT_THAT(text("file.words"), testing::HasSubstr("60 images of 20 inputs"));
    QTest::keyClick(find("inspector.tabs"), Qt::Key_Right);
    settle();
    EXPECT_FALSE(inspected().x.names.empty());
    EXPECT_EQ(inspected().heat.value().tiles.size(), 20 * inspected().x.names.size());
}

TEST_F(OwnData, AFileThatCannotBeReadLeavesTheStudyAsItWas) {
    open();
    const Study before = study();
    drop({written("book.xlsx", "PK\x03\x04")});
    EXPECT_THAT(text("problem.text"), testing::HasSubstr("as CSV"));
    EXPECT_TRUE(study() == before);
}

TEST_F(OwnData, ThePlotFollowsAFileThatChanges) {
    open();
    drop({flowers()});
    const auto height = [&] { return markLabelled(figure(), "Predicting the mean")->points.at(0).y; };
    const double before = height();
    flowers(5);
    EXPECT_TRUE(soon([&] { return window->settled() && height() != before; }));
    expectFreshPlot();
}

TEST_F(OwnData, SavedResultsShowWithoutTheFileAndTheWindowOffersToFindIt) {
    open();
    drop({flowers()});
    const std::vector<double> computed = plottedNumbers(figure());
    ASSERT_FALSE(computed.empty());
    const QString saved = folder.filePath("saved.json");
    ASSERT_TRUE(window->files().saveTo(saved));
    QDir(folder.path()).mkdir("away");
    ASSERT_TRUE(QFile::rename(folder.filePath("flowers.csv"), folder.filePath("away/flowers.csv")));
    open();
    drop({saved});
    EXPECT_EQ(plottedNumbers(figure()), computed);
    EXPECT_THAT(text("missing.text"), testing::HasSubstr("flowers.csv"));
    EXPECT_TRUE(find("missing")->isVisible());

    drop({folder.filePath("away/flowers.csv")});
    EXPECT_FALSE(find("missing")->isVisible());
    EXPECT_EQ(window->document().path(), saved);
    expectFreshPlot();
    EXPECT_EQ(inspected().y.label, "Predicted height");
}

}  // namespace descent
