// Random edits, undos, presets, lessons and exports while the solvers run. The environment variables MONKEY_STEPS and
// MONKEY_SEED give a longer or another run.
#include <QListWidget>
#include <QMenu>
#include <QPlainTextEdit>
#include <random>

#include "tests/ui/window_fixture.hpp"
#include "ui/export/export_dialog.hpp"
#include "ui/export/figure_files.hpp"
#include "ui/text.hpp"

namespace descent {

int fromEnvironment(const char* name, int fallback) {
    return qEnvironmentVariableIsSet(name) ? qEnvironmentVariableIntValue(name) : fallback;
}

class Monkey : public Window {
protected:
    /// One kind of random action.
    struct Move {
        const char* name;
        int weight;
        /// Returns whether it took effect, which it need not do every time: a typed number may be refused, for example.
        std::function<bool()> play;
    };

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

    bool changesStudy(const std::function<void()>& action) {
        const Study before = study();
        action();
        QCoreApplication::processEvents();
        return study() != before;
    }

    /// Returns a move that uses a random widget of this type, and that has taken effect if the study has changed.
    template <typename Widget>
    std::function<bool()> withAny(const std::function<void(Widget*)>& use) {
        return [this, use] {
            auto* widget = anyVisible<Widget>();
            return widget != nullptr && changesStudy([&] { use(widget); });
        };
    }

    bool clickTab() {
        auto* tabs = anyVisible<QTabBar>();
        if (tabs == nullptr) return false;
        const int before = tabs->currentIndex();
        QTest::mouseClick(tabs, Qt::LeftButton, {}, somewhere(tabs));
        return tabs->currentIndex() != before;
    }

    bool typeFormula() {
        const QStringList formulas = {"u^3", "0",   "sin(3 theta)", "x1 x2",   "1/u",
                                      "((",  "|u|", "1e15*u",       "sign(u)", "delta"};
        return find("truth")->isEnabled() && changesStudy([&] { type("truth", anyOf(formulas)); });
    }

    bool typeText() {
        auto* box = anyVisible<QPlainTextEdit>();
        if (box == nullptr) return false;
        const QString before = box->toPlainText();
        QTest::keyClicks(box, anyOf(QStringList{"$x^", "**a*", "<b>", "1. $u$"}));
        return box->toPlainText() != before;
    }

    bool runCommand() {
        const QStringList names = {
            "undo",     "undo",     "undo",      "redo",         "newSeed",           "pause",         "pin",
            "unpin",    "play",     "zoomIn",    "resetZoom",    "inspector",         "next",          "next",
            "previous", "showFit",  "add.arrow", "add.region",   "addFormula",        "addStep",       "addStep",
            "preview",  "showStep", "takeView",  "enlarge.plot", "enlarge.inspector", "enlarge.truth", "escape",
            "escape",   "new",      "dark",      "sideBySide"};
        QList<QAction*> actions;
        for (const QString& name : names) actions += find<QAction>(name);
        return changesStudy([&] { anyOf(actions)->trigger(); });
    }

    bool dragOnView() {
        QWidget* surface = anyOf(std::vector{window->plot().viewport(), find("sketch"), find("stage.sketch"),
                                             window->inspector().view().viewport()});
        const Qt::MouseButton button = random() % 3 == 0 ? Qt::RightButton : Qt::LeftButton;
        return changesStudy([&] { drag(surface, somewhere(surface), somewhere(surface), button); });
    }

    bool addCurve() {
        const std::size_t before = study().curves.size();
        pickFromLongList(find("curves.add"));
        return study().curves.size() > before;
    }

    void pickFromLongList(QWidget* control) {
        QTest::mouseClick(control, Qt::LeftButton);
        QWidget* popup = QApplication::activePopupWidget();
        if (popup == nullptr) return;
        QTest::keyClicks(popup->findChild<QLineEdit*>(), anyOf(QStringList{"", "", "", "e", "net", "no such"}));
        QWidget* list = popup->findChild<QListWidget*>()->viewport();
        QTest::mouseClick(list, Qt::LeftButton, {}, somewhere(list));
        popup->close();
    }

    /// Returns a move that does this at a dot of the fit, and that has taken effect if the samples have changed. If no
    /// sample can be moved, it opens a small study in which they can.
    std::function<bool()> atAnySample(const std::function<void(QWidget*, const QPoint&)>& gesture) {
        return [this, gesture] {
            if (!find("inspector.hint")->isVisible()) {
                if (random() % 3 != 0) return false;
                find<QAbstractButton>("lesson.leave")->click();
                window->document().load({builtInPreset(anyOf(std::vector<std::string>{firstPreset, "neighbors"}))});
                window->inspector().openTab("fit");
                makeQuick();
            }
            FigureView& view = window->inspector().view();
            std::vector<QPoint> dots;
            for (const Mark& mark :
                 view.figure().panels.empty() ? std::vector<Mark>{} : view.figure().panels[0].marks) {
                for (const Point& dot : mark.kind == Mark::Kind::dots ? mark.points : std::vector<Point>{})
                    dots.push_back(view.positionOf(0, dot));
            }
            const Value before = window->document().value("samples");
            if (!dots.empty()) gesture(view.viewport(), anyOf(dots));
            return window->document().value("samples") != before;
        };
    }

    void useMenuAt(QWidget* surface, const QPoint& at) {
        QTest::mouseClick(surface, Qt::RightButton, {}, random() % 2 == 0 ? at : somewhere(surface));
        if (QWidget* menu = QApplication::activePopupWidget()) {
            QTest::mouseClick(menu, Qt::LeftButton, {}, somewhere(menu));
            menu->close();
        }
    }

    bool searchGallery() {
        trigger("openGallery");
        const bool opened = changesStudy([&] {
            QTest::keyClicks(find("gallery.search"), anyOf(QStringList{"ridge", "lesson", "no such"}) + "\r");
            if (find("galleryDialog")->isVisible()) click("gallery.close");
        });
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        return opened;
    }

    bool saveAndReopenLesson() {
        if (!window->lessons().saveTo(folder.filePath("lesson.json"))) return false;
        window->lessons().open(folder.filePath("lesson.json"));
        trigger("editLesson");
        return true;
    }

    bool openInspectorTab() {
        const InspectorView* before = &window->inspector().tab();
        window->inspector().openTab(anyOf(inspector_views()).key);
        return &window->inspector().tab() != before;
    }

    bool exportFigure() {
        const Computation& computation = window->computation();
        const QString path = folder.filePath("figure." + anyOf(QStringList{"svg", "pdf", "tex", "py", "txt"}));
        writeFigure({exportedFigure(computation), computation.study(), computation.results()}, path.toStdString());
        return QFile::remove(path);
    }

    std::vector<Move> moves() {
        const auto typeNumber = [this](QLineEdit* box) {
            const QStringList numbers = {"0",    "1",  "2",   "3",     "7",   "40",   "1e2",
                                         "0.01", "-1", "abc", "1e300", "0,5", "auto", "[0.1, 1]"};
            box->selectAll();
            QTest::keyClicks(box, anyOf(numbers) + "\r");
        };
        const auto dragSlider = [this](QSlider* slider) { drag(slider, somewhere(slider), somewhere(slider) / 2); };
        const auto stepChoice = [this](QComboBox* box) {
            QTest::keyClick(box, random() % 2 == 0 ? Qt::Key_Down : Qt::Key_Up);
        };
        const auto clickButton = [](QAbstractButton* button) { QTest::mouseClick(button, Qt::LeftButton, {}, {8, 8}); };
        const auto dragSample = [this](QWidget* surface, const QPoint& at) { drag(surface, at, somewhere(surface)); };
        const auto doubleClick = [](QWidget* surface, const QPoint& at) {
            QTest::mouseDClick(surface, Qt::LeftButton, {}, at);
        };
        const auto addSample = [=, this](QWidget* surface, const QPoint& /*at*/) {
            doubleClick(surface, somewhere(surface));
        };
        const auto pickAny = [this] {
            pickFromLongList(find(anyOf(QStringList{"sweep.over", "model", "plot0", "plot0.also"})));
        };
        const auto startLesson = [this] { trigger(qt("lesson." + anyOf(lessonNames()))); };
        const auto openPreset = [this] { window->files().openPath(qt(anyOf(presetNames()))); };
        return {{"type a number", 18, withAny<QLineEdit>(typeNumber)},
                {"drag a slider", 9, withAny<QSlider>(dragSlider)},
                {"step a choice", 9, withAny<QComboBox>(stepChoice)},
                {"click a button", 9, withAny<QAbstractButton>(clickButton)},
                {"click a tab", 9, [this] { return clickTab(); }},
                {"type a formula", 9, [this] { return typeFormula(); }},
                {"type text", 9, [this] { return typeText(); }},
                {"run a command", 18, [this] { return runCommand(); }},
                {"drag on a view", 9, [this] { return dragOnView(); }},
                {"drag a sample", 3, atAnySample(dragSample)},
                {"add a sample", 2, atAnySample(addSample)},
                {"delete a sample", 2, atAnySample(doubleClick)},
                {"use a sample's menu", 2,
                 atAnySample([this](QWidget* surface, const QPoint& at) { useMenuAt(surface, at); })},
                {"pick from a long list", 4, [=, this] { return changesStudy(pickAny); }},
                {"start a lesson", 1, [=, this] { return changesStudy(startLesson); }},
                {"open a preset", 2, [=, this] { return changesStudy(openPreset); }},
                {"add a curve", 2, [this] { return addCurve(); }},
                {"search the gallery", 1, [this] { return searchGallery(); }},
                {"save and reopen the lesson", 1, [this] { return saveAndReopenLesson(); }},
                {"open an inspector tab", 1, [this] { return openInspectorTab(); }},
                {"export the figure", 2, [this] { return exportFigure(); }}};
    }

    /// Cuts the study down to one that is computed in a moment, and waits for its results.
    void makeQuick() {
        for (const char* name : {"pause", "play"}) find<QAction>(name)->setChecked(false);
        find<QAbstractButton>("lesson.leave")->click();  // Not by mouse, because the button may be hidden.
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

    /// Timing changes which widgets are visible, so a seed does not fix the moves. The run therefore goes on past
    /// MONKEY_STEPS, for at most 2000 steps, until every kind of move has taken effect.
    void playAtRandom() {
        std::vector<Move> deck;
        std::set<std::string> withoutEffect;
        for (const Move& move : moves()) {
            deck.insert(deck.end(), move.weight, move);
            withoutEffect.insert(move.name);
        }
        const int steps = fromEnvironment("MONKEY_STEPS", 600);
        for (int step = 1; step <= steps + (withoutEffect.empty() ? 0 : 2000); ++step) {
            if (const Move move = anyOf(deck); move.play()) withoutEffect.erase(move.name);
            QTest::qWait(random() % 12 == 0 ? static_cast<int>(random() % 30) : 0);
            if (step % 100 != 0) continue;
            SCOPED_TRACE(step);
            makeQuick();
            ASSERT_EQ(window->computation().error().toStdString(), "");
            expectFreshPlot(/*mayBeEmpty=*/true);
        }
        EXPECT_EQ(withoutEffect, std::set<std::string>{});
    }

    std::mt19937 random{static_cast<unsigned>(fromEnvironment("MONKEY_SEED", 1))};
};

TEST_F(Monkey, ThePlotEndsEqualToAFreshComputation) {
    open();
    const auto discard = [](QWidget& dialog) {
        auto* prompt = qobject_cast<QMessageBox*>(&dialog);
        prompt != nullptr ? prompt->button(QMessageBox::Discard)->click() : void(dialog.close());
    };
    answering([this] { playAtRandom(); }, discard);
    window->lessons().draft().load();
    trigger("addStep");
    window->lessons().writeHandoutTo(folder.filePath("handout.pdf"), Answers::given);
    EXPECT_TRUE(QFile::exists(folder.filePath("handout.pdf"))) << text("problem.text");
}

}  // namespace descent
