#include "tests/ui/window_fixture.hpp"

#include <QAbstractItemView>
#include <QApplication>

#include "core/plot/panels/study_figure.hpp"
#include "core/views/inspector/animation.hpp"

namespace descent {

void Window::open(const std::string& json, bool wait) {
    window.reset();
    window = std::make_unique<MainWindow>(runner, read_study(json));
    window->show();
    window->activateWindow();
    ASSERT_TRUE(QTest::qWaitForWindowActive(window.get()));
    if (wait) settle();
}

void Window::settle() {
    QCoreApplication::processEvents();
    ASSERT_TRUE(soon([&] { return window->settled(); }));
}

void Window::type(const QString& name, const QString& text, bool enter) {
    QWidget* box = find(name);
    box->setFocus();
    QTest::keyClick(box, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClicks(box, text);
    if (enter) QTest::keyClick(box, Qt::Key_Return);
}

void Window::choose(const QString& name, const QString& key) {
    auto* box = find<QComboBox>(name);
    const int row = std::max(box->findData(key), box->findText(key));
    ASSERT_GE(row, 0) << key.toStdString();
    box->showPopup();
    box->view()->setCurrentIndex(box->model()->index(row, 0));
    QTest::keyClick(box->view(), Qt::Key_Return);
}

void Window::click(const QString& name) {
    QWidget* button = find(name);
    QTest::mouseClick(button, Qt::LeftButton, {}, {8, button->height() / 2});
}

void Window::press(const QKeySequence& keys) {
    window->activateWindow();
    ASSERT_TRUE(QTest::qWaitForWindowActive(window.get()));
    QTest::keySequence(window.get(), keys);
}

void Window::drag(QWidget* widget, const QPoint& from, const QPoint& to, Qt::MouseButton button) {
    QTest::mousePress(widget, button, {}, from);
    for (int step = 1; step <= 5; ++step) {
        QTest::mouseMove(widget, from + (to - from) * step / 5);
        QTest::qWait(5);
    }
    QTest::mouseRelease(widget, button, {}, to);
}

void Window::expectFreshPlot() const {
    const auto results = [](const Figure& of) {
        std::vector<double> numbers;
        for (const Panel& panel : of.panels) {
            for (const Mark& mark : panel.marks) {
                for (const Point& point : mark.curve >= 0 ? mark.points : std::vector<Point>{})
                    numbers.insert(numbers.end(), {point.x, point.y});
            }
            for (const HeatMap::Tile& tile : panel.heat ? panel.heat->tiles : std::vector<HeatMap::Tile>{})
                numbers.push_back(tile.value);
        }
        std::ranges::replace_if(numbers, [](double value) { return std::isnan(value); }, -1.0);
        return numbers;
    };
    const Results fresh = Runner(1).run(study());
    EXPECT_EQ(results(figure()),
              results(study_figure(study(), fresh, study_theory(study(), fresh.plan), fit_panels(study(), fresh))));
}

const Mark* markLabelled(const Figure& figure, const std::string& start) {
    for (const Panel& panel : figure.panels) {
        for (const Mark& mark : panel.marks) {
            if (mark.label.starts_with(start)) return &mark;
        }
    }
    return nullptr;
}

}  // namespace descent

int main(int argc, char** argv) {
    const QTemporaryDir home;
    for (const char* name : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"})
        qputenv(name, home.path().toUtf8());
    qputenv("QT_QPA_PLATFORM", "offscreen");
    testing::InitGoogleTest(&argc, argv);
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("descent-lab");
    return RUN_ALL_TESTS();
}
