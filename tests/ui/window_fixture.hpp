// A test fixture with a real window on a small study, and functions that send it real input events.
#pragma once

#include <gtest/gtest.h>

#include <QAction>
#include <QComboBox>
#include <QLineEdit>
#include <QMessageBox>
#include <QTemporaryDir>
#include <QTest>

#include "core/run/process_setup.hpp"
#include "ui/document/catalogue.hpp"
#include "ui/inspector/inspector.hpp"
#include "ui/window/main_window.hpp"
#include "ui/window/study_plot.hpp"

namespace descent {

inline constexpr const char* smallStudy = R"json({"format": 1, "title": "Small",
    "settings": {"truth": "sin(2*theta)", "n": 20, "noise": 0.1, "p": 30, "test_points": 256},
    "curves": [{"model": "ntk"}, {"model": "fourier"}], "sweep": {"over": "p", "values": [3, 10, 30, 100, 1000]}, "runs": 3})json";

inline constexpr const char* indexStudy = R"json({"format": 1,
    "settings": {"model": "single-index", "inputs": "gaussian", "d": 5, "truth": "tanh(u)", "n": 200, "steps": 800, "test_points": 256},
    "sweep": {"over": "n", "values": [20, 200]}, "runs": 3})json";

inline constexpr const char* endlessStudy =
    R"json({"format": 1, "settings": {"model": "network", "steps": 1e9, "n": 33}})json";

class Window : public testing::Test {
protected:
    void open(const std::string& json = smallStudy, bool wait = true);
    void settle();
    static bool soon(const std::function<bool()>& condition) { return QTest::qWaitFor(condition, 120000); }

    template <typename Widget = QWidget>
    Widget* find(const QString& name) const {
        auto* found = window->findChild<Widget*>(name);
        if (found == nullptr) throw std::runtime_error("the window has no " + name.toStdString());
        return found;
    }

    // These act as a user does. Each fails the test if its target does not exist or is disabled, or is missed.
    void type(const QString& name, const QString& text, bool enter = true);
    /// Picks the entry that has this key or this text, in a combo box or in the long list that a control opens.
    void choose(const QString& name, const QString& key);
    void click(const QString& name);
    void trigger(const QString& name);
    /// Some action must have this shortcut. That action may be disabled, so that a test can show that nothing happens.
    void press(const QKeySequence& keys);
    /// Drops the files on the window, and waits until they are open.
    void drop(const QStringList& paths);
    static void drag(QWidget* widget, const QPoint& from, const QPoint& to, Qt::MouseButton button = Qt::LeftButton);

    /// Runs the action, and calls `answer` on each modal dialog that it opens. Returns how many it opened.
    static int answering(const std::function<void()>& action, const std::function<void(QWidget& dialog)>& answer);
    /// Runs the action, and clicks the button with this role in the message box that it opens. Returns the box's text,
    /// which is empty if no box opened.
    static std::string promptOf(const std::function<void()>& action,
                                QMessageBox::ButtonRole role = QMessageBox::RejectRole);
    /// Runs the action, which must open one file dialog, and there chooses that filter and that name within `folder`.
    void savingAs(const QString& name, const std::function<void()>& action, int filter = 0);
    void enterFileName(QWidget& dialog, const QString& name, int filter = 0) const;

    [[nodiscard]] const Study& study() const { return window->document().study(); }
    [[nodiscard]] const Figure& figure() const { return window->plot().figure(); }
    [[nodiscard]] double number(const std::string& key) const {
        return std::get<double>(window->document().value(key));
    }
    [[nodiscard]] std::string text(const QString& label) const { return find<QLabel>(label)->text().toStdString(); }
    /// The coordinates of every curve, and the values of every heat map, with −1 for NaN.
    static std::vector<double> plottedNumbers(const Figure& of);
    /// Compares the plot with that of a new computation, without a cache. The plot must show something, unless
    /// `mayBeEmpty`.
    void expectFreshPlot(bool mayBeEmpty = false) const;

    /// Returns the control, after a click on the sweep's More button if it is behind that.
    QWidget* uncovered(const QString& name);

    QTemporaryDir folder;
    Runner runner{set_up_process()};
    std::unique_ptr<MainWindow> window;
};

/// The first mark whose label starts with this text; null if there is none.
const Mark* markLabelled(const Figure& figure, const std::string& start);

}  // namespace descent
