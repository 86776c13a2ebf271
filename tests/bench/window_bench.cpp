// Drives the real window with mouse events, and measures how quickly it responds. With a number of minutes as its
// argument, it drags a slider for that long and prints the memory each minute.
#include <fmt/format.h>
#include <unistd.h>

#include <QApplication>
#include <QTemporaryDir>
#include <QTest>
#include <QThread>
#include <ctime>
#include <fstream>

#include "core/math/statistics.hpp"
#include "core/run/process_setup.hpp"
#include "ui/document/catalogue.hpp"
#include "ui/document/opening.hpp"
#include "ui/inspector/inspector.hpp"
#include "ui/window/main_window.hpp"
#include "ui/window/study_plot.hpp"

namespace descent {
namespace {

double now() {
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

/// Records the longest time spent on one outermost event, during which the GUI thread cannot answer the user.
class TimedApplication : public QApplication {
public:
    using QApplication::QApplication;
    double longest = 0;

    bool notify(QObject* receiver, QEvent* event) override {
        if (QThread::currentThread() != thread()) return QApplication::notify(receiver, event);
        const double began = now();
        ++depth_;
        const bool handled = QApplication::notify(receiver, event);
        if (--depth_ == 0) longest = std::max(longest, now() - began);
        return handled;
    }

private:
    int depth_ = 0;
};

/// Handles events until the condition holds and the window has repainted. Returns the milliseconds from `since`.
double until(const std::function<bool()>& done, double since = now()) {
    QTimer tick;
    tick.start(1);
    while (!done()) QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    QCoreApplication::sendPostedEvents();
    QCoreApplication::sendPostedEvents();
    return now() - since;
}

void rest(int milliseconds) {
    QEventLoop loop;
    QTimer::singleShot(milliseconds, &loop, &QEventLoop::quit);
    loop.exec();
}

void print(const char* what, const std::vector<double>& times, int target) {
    fmt::print("{:<46} median {:6.1f} ms, worst {:6.1f} ms, target {} ms\n", what, median_and_quartiles(times).centre,
               std::ranges::max(times), target);
}

double residentMegabytes() {
    std::ifstream statm("/proc/self/statm");
    double pages = 0;
    statm >> pages >> pages;
    return pages * static_cast<double>(sysconf(_SC_PAGESIZE)) / 1e6;
}

/// The share of the first curve's fits that has arrived.
double firstCurveShare(const Computation& computation) {
    if (!computation.current() || !computation.results().plan) return 0;
    double arrived = 0;
    double all = 0;
    for (const Cell& cell : computation.results().plan->cells) {
        for (int run = 0; cell.curve == 0 && run < computation.results().plan->runs; ++run, ++all)
            arrived += computation.results().row(cell, run) ? 1 : 0;
    }
    return arrived / all;
}

void drag(MainWindow& window, const char* name, int moves) {
    auto* slider = window.findChild<QSlider*>(name);
    const auto at = [&](int move) {
        return QPoint(qRound(slider->width() * (0.4 + 0.2 * std::sin(move / 9.0))), slider->height() / 2);
    };
    QTest::mousePress(slider, Qt::LeftButton, {}, at(0));
    for (int move = 0; move < moves; ++move) {
        QTest::mouseMove(slider, at(move));
        rest(16);
    }
    QTest::mouseRelease(slider, Qt::LeftButton, {}, at(moves));
}

void measure(TimedApplication& application, MainWindow& window, Runner& runner, double launched) {
    double drawnShare = 0;
    QObject::connect(&window.plot(), &StudyPlot::redrawn, [&] { drawnShare = firstCurveShare(window.computation()); });
    print("launch to first points", {until([&] { return drawnShare > 0; }, launched)}, 500);
    print("launch to the whole NTK curve", {until([&] { return drawnShare == 1; }, launched)}, 1500);
    print("launch to all four curves", {until([&] { return window.settled(); }, launched)}, 5000);
    application.longest = 0;
    std::array<std::vector<double>, 5> times;
    for (int edit = 1; edit <= 15; ++edit) {
        const double began = now();
        drawnShare = 0;
        window.document().set({{"noise", 0.1 + 0.01 * edit}});
        times[0].push_back(until([&] { return drawnShare > 0; }, began));
        times[1].push_back(until([&] { return drawnShare == 1; }, began));
        rest(40 * edit);
        window.computation().setPaused(true);
        times[2].push_back(until([&] { return runner.items_running() == 0; }));
        window.computation().setPaused(false);
        rest(50);
        const double undone = now();
        window.document().history().undo();
        times[3].push_back(until([&] { return window.computation().complete(); }, undone));
        until([&] { return window.settled(); });
    }
    bool refitted = false;
    QObject::connect(&window.inspector(), &Inspector::shown, [&] { refitted = true; });
    window.plot().rewind();
    until([&] { return window.settled(); });
    QTest::mousePress(window.plot().viewport(), Qt::LeftButton, {}, window.plot().positionOf(0, {1, 1e-4}));
    for (const Cell& cell : std::vector(window.computation().results().plan->cells)) {
        if (cell.curve != 0 || cell.at[0] == 1) continue;
        const double began = now();
        refitted = false;
        QTest::mouseMove(window.plot().viewport(), window.plot().positionOf(0, {cell.at[0], 1e-4}));
        times[4].push_back(until([&] { return refitted || now() > began + 500; }, began));
    }
    QTest::mouseRelease(window.plot().viewport(), Qt::LeftButton);
    for (const char* slider : {"n.slider", "noise.slider"}) drag(window, slider, 120);
    print("edit to first new points", times[0], 50);
    print("edit to the whole NTK curve", times[1], 500);
    print("stopping a running job", times[2], 50);
    print("undo to the cached figure", times[3], 50);
    print("cursor move to the NTK's fit", times[4], 50);
    print("longest event on the GUI thread", {application.longest}, 33);
    until([&] { return window.settled(); });
    rest(2500);
    const std::clock_t before = std::clock();
    rest(3000);
    fmt::print("CPU time in 3 idle seconds: {:.1f} ms; memory {:.0f} MB\n",
               1000.0 * static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC, residentMegabytes());
    window.plot().disconnect(SIGNAL(redrawn()));
    window.inspector().disconnect(SIGNAL(shown()));
}

const std::vector<std::string> deepPresets = {"spirals",         "edge-of-stability", "grokking",    "step-transfer",
                                              "frequency-order", "kernel-drift",      "small-start", "scaling-law"};

/// Each job has a seed of its own, so that none finds its results in the cache.
void measureStopping(MainWindow& window, const Runner& runner) {
    std::vector<double> times;
    for (const std::string& name : deepPresets) {
        for (const int wait : {60, 150, 400}) {
            StudyFile file = openStudy(name);
            file.study.seed = wait;
            window.document().load(file);
            rest(wait);
            window.computation().setPaused(true);
            times.push_back(until([&] { return runner.items_running() == 0; }));
            window.computation().setPaused(false);
        }
    }
    print("stopping a preset on deep networks", times, 50);
}

/// The targets are in milliseconds.
void measurePresets(MainWindow& window, const std::vector<std::string>& names, int toFirstPoints, int toEnd) {
    bool drawn = false;
    QObject::connect(&window.plot(), &StudyPlot::redrawn, [&] { drawn = firstCurveShare(window.computation()) > 0; });
    for (const std::string& name : names) {
        const double began = now();
        drawn = false;
        window.document().load(openStudy(name));
        print((name + " to first points").c_str(), {until([&] { return drawn; }, began)}, toFirstPoints);
        print((name + " to its end").c_str(), {until([&] { return window.settled(); }, began)}, toEnd);
    }
    window.plot().disconnect(SIGNAL(redrawn()));
}

void measurePrediction(MainWindow& window, const std::string& preset) {
    window.document().load(openStudy(preset));
    bool drawn = false;
    QObject::connect(&window.plot(), &StudyPlot::redrawn, [&] {
        const Theory& theory = window.computation().theory();
        drawn = window.computation().current() && theory.plan == window.computation().results().plan &&
                std::ranges::any_of(theory.overlay_curves,
                                    [](const OverlayCurve& curve) { return curve.overlay->makes_map(); });
    });
    for (const auto& [key, start] : {std::pair("n", 200.0), {"d", 20.0}}) {
        std::vector<double> times;
        for (int edit = 1; edit <= 15; ++edit) {
            rest(100);
            const double began = now();
            drawn = false;
            window.document().set({{key, start + edit}});
            times.push_back(until([&] { return drawn; }, began));
        }
        print(fmt::format("{}: edit of {} to the prediction", preset, key).c_str(), times, 50);
    }
    window.plot().disconnect(SIGNAL(redrawn()));
}

void measureNeurons(MainWindow& window) {
    StudyFile file = openStudy("lazy-to-rich");
    for (const auto& [key, value] : Overrides{{"p", 500.0}, {"richness", 1.0}, {"steps", 500.0}})
        file.study.force(key, value);
    file.study.runs = 1;
    window.document().load(file);
    window.inspector().openTab("neurons");
    window.findChild<QAction*>("enlarge.inspector")->setChecked(true);
    until([&] { return window.settled(); });
    auto* scrubber = window.findChild<QSlider*>("inspector.step");
    std::vector<double> times;
    for (int frame = 0; frame <= scrubber->maximum(); ++frame) {
        const double began = now();
        scrubber->setValue(frame);
        window.grab();  // Qt may put off a repaint that follows another closely.
        times.push_back(now() - began);
    }
    print("a frame of 500 neurons", times, 33);
}

/// The pointer moves a sample in a circle, and waits for each fit to be drawn.
void measureDragging(MainWindow& window, const char* what, const Study& study) {
    window.findChild<QAction*>("enlarge.inspector")->setChecked(false);
    window.document().load({study});
    window.inspector().openTab("fit");
    until([&] { return window.settled(); });
    FigureView& view = window.inspector().view();
    const std::vector<Mark>& marks = view.figure().panels.at(0).marks;
    const QPoint start = view.positionOf(0, std::ranges::find(marks, Mark::Kind::dots, &Mark::kind)->points.front());
    bool drawn = false;
    QObject::connect(&window.inspector(), &Inspector::shown, [&] { drawn = true; });
    QTest::mousePress(view.viewport(), Qt::LeftButton, {}, start);
    std::vector<double> times;
    for (int move = 0; move < 100; ++move) {
        const double began = now();
        drawn = false;
        QTest::mouseMove(view.viewport(),
                         start + QPoint(qRound(30 * std::cos(move / 5.0)), qRound(30 * std::sin(move / 5.0))));
        times.push_back(until([&] { return drawn || now() > began + 500; }, began));
        rest(8);
    }
    QTest::mouseRelease(view.viewport(), Qt::LeftButton);
    print(what, times, 30);
    window.inspector().disconnect(SIGNAL(shown()));
}

void measureLessons(MainWindow& window) {
    for (const std::string& name : lessonNames()) {
        const Lesson lesson = openLesson(name);
        std::vector<double> times;
        for (std::size_t step = 0; step < lesson.steps.size(); ++step) {
            const double began = now();
            window.lessons().start({.title = lesson.title, .steps = {lesson.steps[step]}});
            if (lesson.steps[step].guess) window.findChild<QAction*>("next")->trigger();
            times.push_back(until([&] { return window.settled(); }, began));
        }
        print(("a step of " + name).c_str(), times, 3000);
    }
}

}  // namespace
}  // namespace descent

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): an abort is the right end for a benchmark.
    using namespace descent;
    const double launched = now();
    const QTemporaryDir home;
    qputenv("XDG_CONFIG_HOME", home.path().toUtf8());
    if (qEnvironmentVariableIsEmpty("DISPLAY")) qputenv("QT_QPA_PLATFORM", "offscreen");
    TimedApplication application(argc, argv);
    Runner runner{set_up_process()};
    MainWindow window(runner, openStudy("ntk-learnable"));
    window.show();
    if (argc < 2) {
        measure(application, window, runner, launched);
        measurePresets(window, {"loss-peak", "mixture", "implicit-margin"}, 200, 5000);
        measurePresets(window, deepPresets, 300, 10000);
        measureStopping(window, runner);
        for (const char* preset : {"random-features", "loss-peak"}) measurePrediction(window, preset);
        measureNeurons(window);
        measureDragging(window, "dragging a sample on the opening study", builtInPreset(firstPreset));
        Study classifier = builtInLesson("classes").steps.at(1).study;
        classifier.force("n", 200.0);
        measureDragging(window, "dragging one of a kernel classifier's 200", classifier);
        measureLessons(window);
    }
    for (int minute = 1; argc >= 2 && minute <= QString(argv[1]).toInt(); ++minute) {
        while (now() < launched + 60000.0 * minute) {
            drag(window, "noise.slider", 100);
            drag(window, "n.slider", 100);
            window.document().edit("new seed", [](Study& study) { ++study.seed; });
        }
        fmt::print("minute {}: {:.0f} MB\n", minute, residentMegabytes());
        std::fflush(stdout);
    }
    return 0;
}
