#include "tests/ui/window_fixture.hpp"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QApplication>
#include <QDropEvent>
#include <QListWidget>
#include <QMimeData>
#include <QSignalSpy>

#include "core/plot/panels/study_figure.hpp"
#include "core/views/inspector/chosen_views.hpp"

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

QWidget* Window::uncovered(const QString& name) {
    QWidget* control = find(name);
    auto* more = find<QAbstractButton>("sweep.more");
    if (control->isHidden() && control->parent() == more->parent() && !more->isChecked()) click("sweep.more");
    return control;
}

void Window::type(const QString& name, const QString& text, bool enter) {
    QWidget* box = uncovered(name);
    ASSERT_TRUE(box->isEnabled()) << name.toStdString();
    box->setFocus();
    QTest::keyClick(box, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClicks(box, text);
    if (enter) QTest::keyClick(box, Qt::Key_Return);
}

void Window::choose(const QString& name, const QString& key) {
    ASSERT_TRUE(find(name)->isEnabled()) << name.toStdString();
    auto* box = qobject_cast<QComboBox*>(find(name));
    box != nullptr ? box->showPopup() : click(name);
    const QWidget* popup = QApplication::activePopupWidget();
    if (auto* list = popup != nullptr ? popup->findChild<QListWidget*>("choices.list") : nullptr) {
        for (int row = 0; row < list->count(); ++row) {
            const QListWidgetItem* item = list->item(row);
            if (item->flags() == Qt::NoItemFlags || (item->data(Qt::UserRole) != key && item->text().trimmed() != key))
                continue;
            list->scrollToItem(item);
            QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, list->visualItemRect(item).center());
            break;
        }
        ASSERT_FALSE(popup->isVisible()) << key.toStdString();
        return;
    }
    ASSERT_NE(box, nullptr) << name.toStdString();
    const int row = std::max(box->findData(key), box->findText(key));
    ASSERT_GE(row, 0) << key.toStdString();
    const QSignalSpy chosen(box, &QComboBox::activated);
    box->view()->setCurrentIndex(box->model()->index(row, 0));
    QTest::keyClick(box->view(), Qt::Key_Return);
    ASSERT_EQ(chosen.size(), 1) << key.toStdString();
}

void Window::click(const QString& name) {
    auto* button = qobject_cast<QAbstractButton*>(uncovered(name));
    ASSERT_NE(button, nullptr) << name.toStdString();
    const QSignalSpy pressed(button, &QAbstractButton::pressed);
    QTest::mouseClick(button, Qt::LeftButton, {}, {8, button->height() / 2});
    ASSERT_EQ(pressed.size(), 1) << name.toStdString();
}

void Window::trigger(const QString& name) {
    ASSERT_TRUE(find<QAction>(name)->isEnabled()) << name.toStdString();
    find<QAction>(name)->trigger();
}

void Window::press(const QKeySequence& keys) {
    const auto hasKeys = [&](const QAction* action) { return action->shortcuts().contains(keys); };
    ASSERT_TRUE(std::ranges::any_of(window->actions(), hasKeys)) << keys.toString().toStdString();
    window->activateWindow();
    ASSERT_TRUE(QTest::qWaitForWindowActive(window.get()));
    QTest::keySequence(window.get(), keys);
}

void Window::drop(const QStringList& paths) {
    QList<QUrl> urls;
    for (const QString& path : paths) urls += QUrl::fromLocalFile(path);
    QMimeData files;
    files.setUrls(urls);
    QDragEnterEvent enter({400, 300}, Qt::CopyAction, &files, Qt::LeftButton, {});
    QDropEvent release({400, 300}, Qt::CopyAction, &files, Qt::LeftButton, {});
    window->files().setDisposable(true);
    QApplication::sendEvent(window.get(), &enter);
    QApplication::sendEvent(window.get(), &release);
    ASSERT_TRUE(release.isAccepted());
    settle();
    settle();
}

void Window::drag(QWidget* widget, const QPoint& from, const QPoint& to, Qt::MouseButton button) {
    QTest::mousePress(widget, button, {}, from);
    for (int step = 1; step <= 5; ++step) {
        QTest::mouseMove(widget, from + (to - from) * step / 5);
        QTest::qWait(5);
    }
    QTest::mouseRelease(widget, button, {}, to);
}

int Window::answering(const std::function<void()>& action, const std::function<void(QWidget&)>& answer) {
    int dialogs = 0;
    QTimer watch;
    QObject::connect(&watch, &QTimer::timeout, [&] {
        QWidget* dialog = QApplication::activeModalWidget();
        if (dialog == nullptr || dialog->inherits("QProgressDialog")) return;
        ++dialogs;
        answer(*dialog);
    });
    watch.start(10);
    action();
    return dialogs;
}

std::string Window::promptOf(const std::function<void()>& action, QMessageBox::ButtonRole role) {
    std::string text;
    answering(action, [&](QWidget& dialog) {
        const auto& box = dynamic_cast<QMessageBox&>(dialog);
        text = box.text().toStdString();
        for (QAbstractButton* button : box.buttons()) {
            if (box.buttonRole(button) == role) return QTest::mouseClick(button, Qt::LeftButton);
        }
        ADD_FAILURE() << "there is no such button under: " << text;
        dialog.close();
    });
    return text;
}

void Window::enterFileName(QWidget& dialog, const QString& name, int filter) const {
    for (int k = 0; k < filter; ++k) QTest::keyClick(dialog.findChild<QComboBox*>("fileTypeCombo"), Qt::Key_Down);
    auto* box = dialog.findChild<QLineEdit*>("fileNameEdit");
    box->setText(folder.filePath(name));
    QTest::keyClick(box, Qt::Key_Return);
}

void Window::savingAs(const QString& name, const std::function<void()>& action, int filter) {
    EXPECT_EQ(answering(action, [&](QWidget& dialog) { enterFileName(dialog, name, filter); }), 1);
}

std::vector<double> Window::plottedNumbers(const Figure& of) {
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
}

void Window::expectFreshPlot(bool mayBeEmpty) const {
    const Results fresh = Runner(1).run(study());
    const Figure expected = study_figure(study(), fresh, study_theory(study(), fresh.plan), fit_panels(study(), fresh));
    EXPECT_TRUE(mayBeEmpty || !plottedNumbers(expected).empty());
    EXPECT_EQ(plottedNumbers(figure()), plottedNumbers(expected));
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
