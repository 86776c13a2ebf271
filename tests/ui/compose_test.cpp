// Composing a figure by mouse.
#include <gmock/gmock.h>

#include <QFile>
#include <QProgressDialog>

#include "core/base/system/files.hpp"
#include "core/base/text/maths.hpp"
#include "core/plot/page/page_sizes.hpp"
#include "core/plot/panels/study_figure.hpp"
#include "tests/core/page_checks.hpp"
#include "tests/data_set.hpp"
#include "tests/ui/window_fixture.hpp"
#include "ui/charts/fonts.hpp"
#include "ui/compose/composer.hpp"
#include "ui/document/opening.hpp"
#include "ui/export/export_dialog.hpp"

namespace descent {
namespace {

class Composing : public Window {
protected:
    void SetUp() override {
        open();
        auto* tabs = find<QTabBar>("sidebar.tabs");
        QTest::mouseClick(tabs, Qt::LeftButton, {}, tabs->tabRect(2).center());
    }
    [[nodiscard]] QWidget* surface() const { return window->plot().viewport(); }
    [[nodiscard]] QPoint at(double x, double y) const { return window->plot().positionOf(0, {x, y}); }

    void doubleClick(const std::string& words) {
        const Layout& layout = window->plot().pageLayout();
        std::vector<Words> all = layout.words;
        all.insert(all.end(), {layout.frames[0].x_label, layout.frames[0].y_label});
        const auto found = std::ranges::find_if(
            all, [&](const Words& own) { return !own.block.lines.empty() && own.block.lines[0].source == words; });
        ASSERT_NE(found, all.end()) << words;
        QTest::mouseDClick(surface(), Qt::LeftButton, {}, toQt(found->centre).toPoint());
    }

    void chooseAt(const QPoint& position, const QString& entry) {
        QTest::mouseClick(surface(), Qt::RightButton, {}, position);
        auto* menu = find<QMenu>("plot.menu");
        menu->setObjectName({});
        const QList<QAction*> actions = menu->actions();
        const auto found = std::ranges::find(actions, entry, &QAction::text);
        ASSERT_NE(found, actions.end());
        // A menu ignores a click until the pointer has travelled on it.
        const QPoint entryAt = menu->actionGeometry(*found).center();
        for (int left = 10; left >= 0; --left) QTest::mouseMove(menu->windowHandle(), entryAt - QPoint(left, 0));
        QTest::mouseClick(menu, Qt::LeftButton, {}, entryAt);
    }
};

TEST_F(Composing, WordsAreEditedWhereTheyStand) {
    click("math");
    for (const auto& [before, after] : std::vector<std::pair<std::string, QString>>{
             {"Small", "Risk $\\sigma^2$"}, {"Width p", "Neurons"}, {"Test error", "Loss"}, {"NTK", "Tangent"}}) {
        doubleClick(before);
        EXPECT_EQ(find<QLineEdit>("inline")->text().toStdString(), before);
        type("inline", after);
    }
    EXPECT_EQ(figure().title, "Risk " + marked_maths("\\sigma^2"));
    EXPECT_EQ(figure().panels[0].x.label + figure().panels[0].y.label + study().curves[0].label, "NeuronsLossTangent");

    doubleClick("Loss");
    type("inline", "Never mind", false);
    QTest::keyClick(find("inline"), Qt::Key_Escape);
    EXPECT_EQ(figure().panels[0].y.label, "Loss");

    click("figure.editDescription");
    type("inline", "One");
    QTest::mouseDClick(find("description"), Qt::LeftButton);
    type("inline", "<b> $x_1$");
    EXPECT_EQ(text("description"), "&lt;b&gt; <i>x</i><sub>1</sub>");
}

TEST_F(Composing, MarksArePlacedDraggedAndRemovedInDataCoordinates) {
    const Overrides cursor = study().cursor;
    click("figure.add.arrow");
    drag(surface(), at(300, 1), at(30, 0.1));
    type("inline", "The peak");
    ASSERT_EQ(study().view.marks.size(), 1);
    EXPECT_NEAR(study().view.marks[0].at[0], 300, 6);
    EXPECT_NEAR(study().view.marks[0].to[1], 0.1, 0.01);

    drag(surface(), at(30, 0.1), at(10, 0.3));
    EXPECT_NEAR(study().view.marks[0].to[0], 10, 0.3);
    EXPECT_NEAR(study().view.marks[0].at[0], 300, 6);
    press(QKeySequence::Undo);
    EXPECT_NEAR(figure().panels[0].annotations.at(0).to.x, 30, 0.6);

    click("figure.add.region");
    drag(surface(), at(4, 1), at(8, 0) + QPoint(0, 30));
    QTest::keyClick(find("inline"), Qt::Key_Escape);
    EXPECT_EQ(study().view.marks.at(1).to[1], -1e300);
    drag(surface(), at(8, 0.1), at(6, 0.1));
    EXPECT_NEAR(study().view.marks[1].to[0], 6, 0.2);
    EXPECT_NEAR(study().view.marks[1].at[0], 4, 0.2);
    chooseAt(at(100, 0.1), "Text here");
    type("inline", "Here");
    EXPECT_EQ(read_study(study_text(study())).study.view, study().view);

    chooseAt(at(300, 1), "Remove this mark");
    click("additions.remove");
    ASSERT_EQ(figure().panels[0].annotations.size(), 1);
    EXPECT_EQ(figure().panels[0].annotations[0].text, "Here");
    EXPECT_EQ(study().cursor, cursor);
}

TEST_F(Composing, ABadFormulaStaysToBeMended) {
    click("figure.addFormula");
    type("inline", "1/(p");
    EXPECT_THAT(text("problem.text"), testing::HasSubstr("at character 3"));
    QTest::keyClicks(find("inline"), ")\r");
    ASSERT_NE(markLabelled(figure(), "1/(p)"), nullptr);
    click("additions.edit");
    type("inline", "2/p");
    const Point first = markLabelled(figure(), "2/p")->points.front();
    EXPECT_DOUBLE_EQ(first.y, 2 / first.x);
}

TEST_F(Composing, PointsAreCopiedIntoTheStudy) {
    const QString path = folder.filePath("theirs.csv");
    write_file(path.toStdString(), "p,y\n5,0.5\n50,\n500,0.1\n");
    window->composer().addPoints(path);
    EXPECT_THAT(text("problem.text"), testing::HasSubstr("theirs.csv: 'y' has no number in row 2"));
    ASSERT_TRUE(QFile::remove(path));
    click("additions.joined");
    open(study_text(study()));
    EXPECT_EQ(markLabelled(figure(), "theirs")->points, (std::vector<Point>{{5, 0.5}, {500, 0.1}}));
    EXPECT_EQ(markLabelled(figure(), "theirs")->kind, Mark::Kind::line);
}

TEST_F(Composing, TwoModelsFitsStandSideBySideAndFollowTheSettings) {
    window->document().select(0, 0);
    click("inspector.showFit");
    window->document().select(1, 0);
    press(QKeySequence("Ctrl+K"));
    type("n", "7");
    settle();
    ASSERT_EQ(figure().panels.size(), 3);
    EXPECT_EQ(figure().panels[1].heading(), "(a) NTK, p = 30");
    EXPECT_EQ(std::ranges::find(figure().panels[2].marks, "Samples", &Mark::label)->points.size(), 7);
    EXPECT_EQ(exportedFigure(window->computation()).panels.size(), 3);
    chooseAt(window->plot().positionOf(1, {0, 0}), "Remove this fit");
    EXPECT_TRUE(study().curves[0].fits.empty());
    press(QKeySequence("Ctrl+K"));
    EXPECT_EQ(figure().panels.size(), 1);
}

TEST_F(Composing, RowsZoomTogetherAndADarkPageIsShownDark) {
    choose("facet", "model");
    ASSERT_EQ(figure().rows(), 2);
    const Axis before = figure().panels[1].x;
    const QPoint middle = window->plot().positionOf(0, {30, 0.1});
    drag(surface(), middle, middle + QPoint(40, 0), Qt::RightButton);
    EXPECT_LT(figure().panels[1].x.low, before.low);
    EXPECT_EQ(figure().panels[0].x, figure().panels[1].x);
    choose("page.theme", "dark");
    EXPECT_LT(window->plot().grab().toImage().pixelColor(2, 2).lightness(), 60);
}

TEST_F(Composing, PinsAreExportedAndAnAnimationCanBeCancelled) {
    press(QKeySequence("Ctrl+I"));
    press(QKeySequence("Ctrl+E"));
    auto* dialog = find<ExportDialog>("export");
    EXPECT_NE(markLabelled(dialog->figure(), "NTK (pinned)"), nullptr);
    choose("export.format", "Animation (*.gif)");
    choose("export.curve", "1");
    EXPECT_EQ(study().view.animation.curve, 1);
    const QString path = folder.filePath("film.gif");
    QTimer::singleShot(0, dialog,
                       [this] { QTest::keyClick(find<QProgressDialog>("export.progress"), Qt::Key_Escape); });
    EXPECT_FALSE(dialog->saveAs({path}));
    EXPECT_FALSE(QFile::exists(path));
    EXPECT_TRUE(dialog->saveAs({path}));
    EXPECT_GT(QFile(path).size(), 10000);
}

TEST_F(Window, EveryPresetIsLegibleInAColumnAndOnASlide) {
    for (const std::string& name : presetNames()) {
        const Study preset = openStudy(name).study;
        EXPECT_TRUE(preset.view.math);
        if (lacks_its_data(preset)) continue;
        const Figure waiting =
            study_figure(preset, Results(std::make_shared<const Plan>(make_plan(preset, INFINITY))), {});
        for (const Choice& size : page_sizes()) {
            const Layout layout = lay_out(waiting, sheet_of(sized_page(size.key, {}, waiting)), measureIn(false));
            EXPECT_TRUE(is_legible(layout)) << name << " " << size.key;
            EXPECT_TRUE(layout.whole) << name << " " << size.key;
        }
    }
}

}  // namespace
}  // namespace descent
