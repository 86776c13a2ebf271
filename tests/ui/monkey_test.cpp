// Random edits, undos, preset switches, lessons given and written, and exports while the solvers run. MONKEY_STEPS and
// MONKEY_SEED lengthen it.
#include <random>

#include <QFileDialog>
#include <QMessageBox>
#include <QPlainTextEdit>
#include "core/learning/models/model.hpp"
#include "tests/ui/window_fixture.hpp"
#include "ui/export/export_dialog.hpp"
#include "ui/export/figure_files.hpp"

namespace descent {

int fromEnvironment(const char* name, int fallback) {
    return qEnvironmentVariableIsSet(name) ? qEnvironmentVariableIntValue(name) : fallback;
}

class Monkey : public Window {
protected:
    template <typename List>
    auto anyOf(const List& list) {
        return *std::next(list.begin(), static_cast<std::ptrdiff_t>(random() % list.size()));
    }
    QPoint somewhere(const QWidget* widget) {
        return {static_cast<int>(random() % (widget->width() + 1)),
                static_cast<int>(random() % (widget->height() + 1))};
    }

    template <typename Widget>
    Widget* anyVisible() {
        QList<Widget*> found = window->centralWidget()->findChildren<Widget*>();
        found.removeIf([](const Widget* widget) {
            const QString name = widget->objectName();
            return !widget->isVisible() || !widget->isEnabled() || name.isEmpty() || name == "curves.vary" ||
                   name == "curves.add" || name.endsWith(".also") || name == "figure.addPoints" ||
                   name == "draft.controls" || name == "draft.saveLesson" || name == "draft.handout";
        });
        return found.isEmpty() ? nullptr : anyOf(found);
    }

    void act() {
        static const QStringList numbers = {"0",    "1",  "2",   "3",     "7",   "40",   "1e2",
                                            "0.01", "-1", "abc", "1e300", "0,5", "auto", "[0.1, 1]"};
        static const QStringList formulas = {"u^3", "0",   "sin(3 theta)", "x1 x2",   "1/u",
                                             "((",  "|u|", "1e15*u",       "sign(u)", "delta"};
        static const QStringList commands = {
            "undo",          "undo",    "undo",      "redo",       "newSeed",      "pause",
            "pin",           "unpin",   "play",      "zoomIn",     "resetZoom",    "inspector",
            "next",          "showFit", "add.arrow", "add.region", "addFormula",   "next",
            "previous",      "addStep", "addStep",   "preview",    "enlarge.plot", "enlarge.inspector",
            "enlarge.truth", "escape",  "escape",    "showStep",   "takeView",     "new",
            "dark"};
        switch (random() % 13) {
            case 0:
            case 1:
                if (auto* box = anyVisible<QLineEdit>())
                    QTest::keyClicks((box->selectAll(), box), anyOf(numbers) + "\r");
                break;
            case 2:
                if (auto* slider = anyVisible<QSlider>()) drag(slider, somewhere(slider), somewhere(slider) / 2);
                break;
            case 3:
                if (auto* box = anyVisible<QComboBox>())
                    QTest::keyClick(box, random() % 2 == 0 ? Qt::Key_Down : Qt::Key_Up);
                break;
            case 4:
                if (auto* button = anyVisible<QAbstractButton>()) QTest::mouseClick(button, Qt::LeftButton, {}, {8, 8});
                break;
            case 5:
                if (auto* tabs = anyVisible<QTabBar>()) QTest::mouseClick(tabs, Qt::LeftButton, {}, somewhere(tabs));
                break;
            case 6: type("truth", anyOf(formulas)); break;
            case 7:
            case 8: find<QAction>(anyOf(commands))->trigger(); break;
            case 9: {
                QWidget* surface = anyOf(std::vector{window->plot().viewport(), find("sketch"), find("stage.sketch"),
                                                     window->inspector().view().viewport()});
                drag(surface, somewhere(surface), somewhere(surface),
                     random() % 3 == 0 ? Qt::RightButton : Qt::LeftButton);
                break;
            }
            case 10: rarely(); break;
            case 11:
                if (auto* box = anyVisible<QPlainTextEdit>())
                    QTest::keyClicks(box, anyOf(QStringList{"$x^", "**a*", "<b>", "1. $u$"}));
                break;
            default: QTest::qWait(static_cast<int>(random() % 30));
        }
    }

    void rarely() {
        const Computation& computation = window->computation();
        switch (random() % 9) {
            case 0: find<QAction>(QString::fromStdString("lesson." + anyOf(lessonNames())))->trigger(); break;
            case 1:
                window->document().edit(
                    "add", [&](Study& next) { next.curves.push_back({{{"model", anyOf(models()).name}}}); });
                break;
            case 2:
            case 3: window->files().openPath(QString::fromStdString(anyOf(anyOf(presetNames()).second))); break;
            case 4:
                find<QAction>("openGallery")->trigger();
                QTest::keyClicks(find("gallery.search"), anyOf(QStringList{"ridge", "lesson", "no such"}) + "\r");
                if (find("galleryDialog")->isVisible()) click("gallery.close");
                QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
                break;
            case 5:
                if (!window->lessons().saveTo(folder.filePath("lesson.json"))) break;
                window->lessons().open(folder.filePath("lesson.json"));
                find<QAction>("editLesson")->trigger();
                break;
            case 6: window->inspector().openTab(anyOf(inspector_views()).key); break;
            default:
                writeFigure(
                    {exportedFigure(computation), computation.study(), computation.results()},
                    folder.filePath("figure." + anyOf(QStringList{"svg", "pdf", "tex", "py", "txt"})).toStdString());
        }
    }

    /// Whatever the monkey left is cut down to something that ends soon.
    void makeQuick() {
        for (const char* name : {"pause", "play"}) find<QAction>(name)->setChecked(false);
        click("lesson.leave");
        window->document().edit("shrink", [](Study& next) {
            next.runs = std::min(next.runs, 2);
            for (Sweep& sweep : next.sweeps) {
                const double first = std::min(sweep.grid().front(), 40.0);
                sweep.values = {first, sweep.over == "smoothing" || sweep.over == "cutoff" ? 1 : first + 3};
            }
            for (const auto& [key, value] :
                 Overrides{{"n", 25.0}, {"p", 20.0}, {"steps", 40.0}, {"test_points", 64.0}}) {
                if (!next.sweeps_over(key)) next.force(key, value);
            }
        });
        settle();
        if (!window->computation().error().isEmpty()) {
            window->document().edit("mend", [](Study& next) {
                for (const auto& [key, value] : Overrides{{"truth", "u^3"}, {"truth_as", "f"}, {"normalize", false}})
                    next.force(key, value);
            });
        }
        settle();
    }

    std::mt19937 random{static_cast<unsigned>(fromEnvironment("MONKEY_SEED", 1))};
};

TEST_F(Monkey, ThePlotEndsEqualToAFreshComputation) {
    open();
    QTimer careless;
    QObject::connect(&careless, &QTimer::timeout, [] {
        if (auto* files = qobject_cast<QFileDialog*>(QApplication::activeModalWidget()))
            static_cast<QDialog*>(files)->reject();
        if (auto* prompt = qobject_cast<QMessageBox*>(QApplication::activeModalWidget()))
            prompt->button(QMessageBox::Discard)->click();
    });
    careless.start(10);
    for (int step = 1; step <= fromEnvironment("MONKEY_STEPS", 600); ++step) {
        act();
        QCoreApplication::processEvents();
        if (step % 100 != 0) continue;
        SCOPED_TRACE(step);
        makeQuick();
        ASSERT_EQ(window->computation().error().toStdString(), "");
        expectFreshPlot();
    }
    window->lessons().draft().load();
    find<QAction>("addStep")->trigger();
    window->lessons().writeHandoutTo(folder.filePath("handout.pdf"), Answers::given);
    EXPECT_TRUE(QFile::exists(folder.filePath("handout.pdf"))) << text("problem.text");
}

}  // namespace descent
