// Follows docs/tutorial.md, and checks what it tells the reader to expect.
#include <QListWidget>

#include "core/io/study_file.hpp"
#include "tests/ui/window_fixture.hpp"

namespace descent {

class Tutorial : public Window {
protected:
    void set(const QString& key, const QString& value) {
        type(key, value);
        settle();
    }

    [[nodiscard]] Point peakOf(const std::string& curve) const {
        return std::ranges::max(markLabelled(figure(), curve)->points, {}, &Point::y);
    }

    [[nodiscard]] const Figure& fit() const { return window->inspector().view().figure(); }
    [[nodiscard]] bool fitsEverySample() const { return fit().panels.at(0).title.ends_with("training error 0"); }
    [[nodiscard]] double widestSwing() const {
        const auto size = [](const Point& point) { return std::abs(point.y); };
        return size(std::ranges::max(markLabelled(fit(), "Learned")->points, {}, size));
    }
};

TEST_F(Tutorial, LeadsFromTheOpeningScreenToAFigureThatOpensAgain) {
    open(study_text(builtInPreset(firstPreset)));
    EXPECT_EQ(study().runs, 101);
    set("p", "4");
    EXPECT_FALSE(fitsEverySample());
    set("p", "300");
    EXPECT_TRUE(fitsEverySample());
    EXPECT_LT(widestSwing(), 1.5);
    set("p", "15");
    EXPECT_TRUE(fitsEverySample());
    EXPECT_GT(widestSwing(), 10);

    set("n", "30");
    EXPECT_EQ(peakOf("Polynomial").x, 30);
    set("n", "15");

    click("curves.vary");
    choose("vary.setting", "Ridge λ");
    type("vary.values", "0, 0.0001");
    settle();
    EXPECT_EQ(peakOf("Polynomial, λ = 0.0001").x, 1);
    auto* curves = find<QListWidget>("curves");
    QTest::mouseClick(curves->viewport(), Qt::LeftButton, {}, curves->visualItemRect(curves->item(1)).center());
    settle();
    EXPECT_FALSE(fitsEverySample());
    EXPECT_LT(widestSwing(), 1.5);

    click("inspector.showFit");
    settle();
    EXPECT_EQ(figure().panels.size(), 2);
    trigger("exportFigure");
    type("export.title", "A ridge removes the peak");
    savingAs("ridge.pdf", [&] { click("export.save"); });
    const Study saved = load_study(folder.filePath("ridge.pdf").toStdString()).study;
    EXPECT_EQ(saved.title, "A ridge removes the peak");
    EXPECT_TRUE(saved.same_work(study()));
}

}  // namespace descent
