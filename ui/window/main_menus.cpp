// The main window's menus, shortcuts and tool bar.
#include <QClipboard>
#include <QGuiApplication>
#include <QMenuBar>
#include <QMessageBox>
#include <QSettings>
#include <QToolBar>
#include <map>

#include "core/plot/panels/caption.hpp"
#include "ui/compose/figure_panel.hpp"
#include "ui/controls/icons.hpp"
#include "ui/document/catalogue.hpp"
#include "ui/export/export_dialog.hpp"
#include "ui/export/figure_files.hpp"
#include "ui/help/about.hpp"
#include "ui/help/manual.hpp"
#include "ui/inspector/inspector.hpp"
#include "ui/text.hpp"
#include "ui/window/main_window.hpp"
#include "ui/window/sidebar.hpp"
#include "ui/window/study_plot.hpp"

namespace descent {
namespace {

using Key = QKeySequence;

void showText(QWidget* parent, const QString& title, const QString& text) {
    auto* box = new QMessageBox(QMessageBox::NoIcon, title, text, QMessageBox::Close, parent);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

}  // namespace

QAction* MainWindow::command(QMenu* menu, const QString& name, const QString& text, const QString& help,
                             const QList<QKeySequence>& keys, const std::function<void()>& act) {
    auto* made = new QAction(lineIcon(name), text, this);
    made->setIconVisibleInMenu(true);
    made->setObjectName(name);
    made->setToolTip(keys.isEmpty() ? help : help + " (" + keys.front().toString(Key::NativeText) + ")");
    made->setShortcuts(keys);
    connect(made, &QAction::triggered, this, act);
    addAction(made);  // Its shortcut then works while the menu bar is hidden.
    if (menu != nullptr) menu->addAction(made);
    return made;
}

QAction* MainWindow::toggle(QMenu* menu, const QString& name, const QString& text, const QString& help,
                            const QList<QKeySequence>& keys, const std::function<void(bool)>& act) {
    QAction* made = command(menu, name, text, help, keys, [] {});
    made->setIconVisibleInMenu(false);
    made->setCheckable(true);
    connect(made, &QAction::toggled, this, act);
    return made;
}

QAction* MainWindow::action(const QString& name) const {
    return findChild<QAction*>(name, Qt::FindDirectChildrenOnly);
}

void MainWindow::addFileMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&File"));
    command(menu, "new", tr("&New"), tr("Starts a new study with one simple curve"), {Key::New},
            [this] { files_.startNew(); });
    command(menu, "openGallery", tr("&Gallery…"), tr("Shows all built-in studies and lessons, with pictures"),
            {Key("Ctrl+G")}, [this] { openGallery(); });
    command(menu, "open", tr("&Open…"), tr("Opens a study, a lesson, or a figure that Descent Lab exported"),
            {Key::Open}, [this] { files_.open(); });
    command(menu, "openData", tr("Open &data…"),
            tr("Starts a study of your own data: a table, or images and their labels"), {Key("Ctrl+Shift+O")},
            [this] { data_.choose(); });
    command(menu, "dataColumns", tr("Data co&lumns…"),
            tr("Shows the first rows of the data, and how each column is used"), {}, [this] { data_.showColumns(); });
    command(menu, "openTestData", tr("Open &test set…"),
            tr("Uses a separate file as the test set, instead of held-out rows"), {},
            [this] { data_.chooseTestSet(); });
    QMenu* recent = menu->addMenu(tr("Open &recent"));
    recent->setObjectName("recent");
    connect(menu, &QMenu::aboutToShow, this, [this, recent] {
        recent->clear();
        for (const QString& path : FileCommands::recentFiles())
            recent->addAction(QString(path).replace('&', "&&"), this, [this, path] { files_.openPath(path); });
        recent->setEnabled(!recent->isEmpty());
    });
    command(menu, "save", tr("&Save"), tr("Saves the study and its results, or your lesson if the Lesson tab is open"),
            {Key::Save}, [this] { writingLesson() ? lessons_.save(false) : files_.save(); });
    command(menu, "saveAs", tr("Save &as…"), tr("Saves the study under a new name"), {Key("Ctrl+Shift+S")},
            [this] { writingLesson() ? lessons_.save(true) : files_.saveAs(); });
    menu->addSeparator();
    command(menu, "exportFigure", tr("&Export figure…"),
            tr("Exports the figure for a paper, a slide, an animation or a web page"), {Key("Ctrl+E")},
            [this] { exportFigure(); })
        ->setIconText(tr("Export"));
    command(menu, "exportPng", tr("Save plot as &PNG…"), tr("Saves the plot as an image"), {},
            [this] { files_.exportPng(); });
    command(menu, "exportRuns", tr("Save runs as &CSV…"), tr("Saves a table with a row for each run"),
            {Key("Ctrl+Shift+E")}, [this] { files_.exportRuns(); });
    menu->addSeparator();
    command(menu, "quit", tr("&Quit"), tr("Closes the window"), {Key("Ctrl+Q"), Key("Ctrl+W")}, [this] { close(); });
}

void MainWindow::addEditMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&Edit"));
    for (QUndoStack* each : {&lessons_.draft().history(), &document_.history()}) {
        histories_.addStack(each);
        histories_.setActiveStack(each);
        connect(each, &QUndoStack::indexChanged, this, [this, each] { histories_.setActiveStack(each); });
    }
    QAction* undo =
        command(menu, "undo", tr("&Undo"), tr("Undoes the last edit"), {Key::Undo}, [this] { histories_.undo(); });
    QAction* redo = command(menu, "redo", tr("&Redo"), tr("Redoes the edit that was undone"),
                            {Key("Ctrl+Shift+Z"), Key("Ctrl+Y")}, [this] { histories_.redo(); });
    const auto follow = [this, undo, redo] {
        undo->setEnabled(histories_.canUndo());
        redo->setEnabled(histories_.canRedo());
        undo->setText(tr("&Undo %1").arg(histories_.undoText()));
        redo->setText(tr("&Redo %1").arg(histories_.redoText()));
    };
    undo->setIconText(tr("Undo"));
    redo->setIconText(tr("Redo"));
    connect(&histories_, &QUndoGroup::indexChanged, this, follow);
    follow();
    menu->addSeparator();
    command(menu, "copyFigure", tr("&Copy figure"), tr("Puts the plot on the clipboard"), {Key("Ctrl+Shift+C")},
            [this] {
                if (files_.mayExport())
                    copyFigure({exportedFigure(computation_), computation_.study(), computation_.results()});
            });
    command(menu, "copyCaption", tr("Copy c&aption"),
            tr("Copies a caption that describes the settings, the runs and any failed fits"), {}, [this] {
                if (files_.mayExport())
                    QGuiApplication::clipboard()->setText(
                        qt(caption(computation_.study(), computation_.results(), exportedFigure(computation_))));
            });
    menu->addSeparator();
    command(menu, "newSeed", tr("&New seed"), tr("Repeats the study with new random data"), {Key("Ctrl+R")},
            [this] { document_.edit(tr("new seed"), [](Study& study) { ++study.seed; }); });
    toggle(menu, "pause", tr("&Pause"), tr("Stops computing until pressed again; finished fits are kept"),
           {Key("Ctrl+.")}, [this](bool on) { computation_.setPaused(on); });
}

void MainWindow::addPresetMenu() {
    QMenu* presets = menuBar()->addMenu(tr("&Presets"));
    presets->setObjectName("presets");
    presets->addAction(action("openGallery"));
    presets->addSeparator();
    std::map<std::string, QMenu*> submenus;
    for (const GalleryEntry& entry : galleryEntries()) {
        if (entry.lesson) continue;
        QMenu*& submenu = submenus[entry.question];
        if (submenu == nullptr) submenu = presets->addMenu(qt(entry.question));
        const Study study = builtInPreset(entry.name);
        command(submenu, "preset." + qt(entry.name), qt(study.title), asRichText(qt(study.description)), {},
                [this, &entry] { files_.openPath(qt(entry.name)); });
    }
}

void MainWindow::addLessonMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&Lessons"));
    menu->setObjectName("lessons");
    editor_ = lessons_.fill(*menu);
    sidebar_->addPage(tr("Lesson"), editor_);
    connect(&lessons_, &LessonCommands::writing, this, [this] {
        action("controls")->setChecked(true);
        sidebar_->showPage(editor_);
        histories_.setActiveStack(&lessons_.draft().history());
    });
    connect(editor_, &LessonEditor::hidden, &histories_, [this] { histories_.setActiveStack(&document_.history()); });
    menu->addSeparator();
    command(menu, "next", tr("&Next"), tr("Reveals the hidden curve or answer, or else goes to the next step"),
            {Key(Qt::Key_PageDown)}, [this] { sidebar_->lesson().advance(); })
        ->setEnabled(false);
    command(menu, "previous", tr("&Previous step"), tr("Goes back to the previous step"), {Key(Qt::Key_PageUp)},
            [this] { sidebar_->lesson().back(); })
        ->setEnabled(false);
}

void MainWindow::addViewMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&View"));
    addAction(play_);
    menu->addAction(play_);
    menu->addSeparator();
    command(menu, "zoomIn", tr("&Zoom in"), tr("Zooms in on the middle of the plot"), {Key::ZoomIn, Key("Ctrl+=")},
            [this] { plot().zoomBy(0.8); });
    command(menu, "zoomOut", tr("Zoom &out"), tr("Zooms out from the middle of the plot"), {Key::ZoomOut},
            [this] { plot().zoomBy(1.25); });
    command(menu, "resetZoom", tr("&Reset zoom"), tr("Shows the whole plot again"), {Key("Ctrl+0")}, [this] {
        plot().resetZoom();
        inspector().view().resetZoom();
    });
    menu->addSeparator();
    const auto addPart = [&](const QString& name, const QString& text, const Key& key,
                             const std::function<void(bool)>& show) {
        QAction* made = toggle(menu, name, text, tr("Shows or hides this part of the window"), {key}, show);
        const QSignalBlocker quiet(made);
        made->setChecked(true);
    };
    addPart("controls", tr("&Controls"), Key(Qt::Key_F9), [this](bool on) { sidebar_->setVisible(on); });
    addPart("inspector", tr("I&nspector"), Key(Qt::Key_F8), [this](bool on) {
        if (on) views_->enlarge("");
        views_->showInspector(on);
    });
    for (const auto& [view, key] : {std::pair("plot", Qt::Key_F6), {"inspector", Qt::Key_F7}, {"truth", Qt::Key_F4}}) {
        QAction* enlarge = views_->enlargeAction(view);
        enlarge->setShortcut(Key(key));
        enlarge->setIconVisibleInMenu(false);
        addAction(enlarge);
        menu->addAction(enlarge);
    }
    toggle(menu, "sideBySide", tr("Side &by side"), tr("Shows the curve and the fit beside each other, at equal size"),
           {Key(Qt::Key_F3)}, [this](bool on) { views_->setSideBySide(on); });
    toggle(menu, "dark", tr("&Dark theme"), tr("Switches the window to dark colours; exported figures do not change"),
           {Key("Ctrl+D")}, [this](bool on) {
               QSettings().setValue("dark", on);
               restyle();
           });
    toggle(menu, "present", tr("&Present"), tr("Goes full screen, with large text and thick lines for a projector"),
           {Key(Qt::Key_F11), Key(Qt::Key_F5)}, [this](bool on) { present(on); });
    command(nullptr, "escape", tr("Back"), {}, {Key(Qt::Key_Escape)}, [this] {
        action("present")->isChecked() ? action("present")->setChecked(false) : views_->enlarge("");
    })->setEnabled(false);
    leavePresentation_ = views_->addCornerButton(
        "present.leave", command(nullptr, "leave", tr("Leave the presentation"), tr("Leaves the presentation (Escape)"),
                                 {}, [this] { action("present")->setChecked(false); }));
    leavePresentation_->hide();
}

void MainWindow::addFigureMenu() {
    QMenu* menu = menuBar()->addMenu(tr("Fi&gure"));
    // Each of these commands works on the plot, so it first uncovers the plot if another view fills the window.
    const auto add = [&](const QString& name, const QString& text, const QString& help, const QList<QKeySequence>& keys,
                         const std::function<void()>& act) {
        return command(menu, name, text, help, keys, [this, act] {
            views_->revealPlot();
            act();
        });
    };
    add("showFit", tr("The inspected &fit"),
        tr("Adds the inspector's picture to the figure, or removes it if it is there"), {Key("Ctrl+K")},
        [this] { composer_->toggleFit(inspector().isHidden() ? ShownFit{} : inspector().shownView()); })
        ->setIconText(tr("To figure"));
    add("addFormula", tr("For&mula…"), tr("Draws your own formula of the swept setting, such as 1/n, on the plot"), {},
        [this] { composer_->addFormula(); });
    add("addPoints", tr("&Points from a file…"),
        tr("Plots x and y columns from a file, and copies them into the study"), {},
        [this] { composer_->choosePoints(); });
    for (const Choice& kind : mark_kinds)
        add("add." + qt(kind.key), qt(kind.name), qt(kind.help), {},
            [this, &kind] { composer_->marks().arm(kind.key); });
    add("pin", tr("P&in the curves"),
        tr("Keeps a faint copy of the current curves, to compare with after you change a setting"), {Key("Ctrl+I")},
        [this] { composer_->pin(); })
        ->setIconText(tr("Pin"));
    add("addStudy", tr("A study &below…"), tr("Adds the plots of a saved study as a new row of the figure"), {},
        [this] { files_.chooseStudyBelow(); });
    add("editTitle", tr("&Title…"), tr("Edits the title above the plots"), {},
        [this] { composer_->textEditor().editTitle(); });
    add("editDescription", tr("&Description…"),
        tr("Edits the text under the plots, which the window and web pages show"), {},
        [this] { composer_->textEditor().editDescription(); });
    sidebar_->addPage(tr("Figure"), new FigurePanel(document_, *composer_, menu->actions()));
    menu->addSeparator();
    command(menu, "unpin", tr("&Unpin"), tr("Removes the pinned copies of the curves"), {Key("Ctrl+Shift+I")},
            [this] { composer_->unpin(); });
}

void MainWindow::addHelpMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&Help"));
    command(menu, "manual", tr("&Manual"), tr("Opens the manual, which starts with a tutorial"), {Key::HelpContents},
            [this] { (new Manual(this, "tutorial.md"))->show(); });
    command(menu, "glossary", tr("&Glossary"), tr("Explains the technical terms"), {},
            [this] { (new Manual(this, "glossary.md"))->show(); });
    command(menu, "keys", tr("Mouse and &keys"), tr("Lists what the mouse and the keys do"), {}, [this] {
        showText(
            this, tr("Mouse and keys"),
            tr("Drag on the plot to move the cursor; click a dot to inspect that run.\n"
               "The wheel zooms (with Ctrl only x, with Shift only y). Drag with the right button to pan, and "
               "double-click to "
               "reset the zoom.\n\n"
               "In the inspector, drag a sample to move it. Double-click to add or delete one, or right-click for a "
               "menu.\n\n"
               "Double-click a title, label or legend entry to edit it. A right click adds text, arrows and more.\n\n"
               "On the plot, Left and Right move the cursor, and Up and Down choose the run. With Shift, the arrow "
               "keys pan.\n\n"
               "F6, F7 and F4 enlarge the plot, the inspector and the drawing pad. F11 goes full screen for a "
               "presentation, and Escape returns.\n\n"
               "In a lesson, Page Down reveals the curve or the answer, and then goes to the next step; Page Up goes "
               "back."));
    });
    command(menu, "about", tr("&About Descent Lab"), tr("The version, the papers and the licences"), {},
            [this] { showText(this, tr("About Descent Lab"), qt(aboutText())); });
}

void MainWindow::addToolBar() {
    toolBar_ = new QToolBar(tr("Tools"));
    QMainWindow::addToolBar(toolBar_);
    toolBar_->setMovable(false);
    toolBar_->toggleViewAction()->setVisible(false);
    toolBar_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    // A button for each paper's main figure, so that switching between them takes one click.
    command(nullptr, "paperA", tr("Wide networks"),
            tr("Opens a study in which wider networks keep improving (Ju et al., Figure 1a)"), {Key("Ctrl+1")},
            [this] { action("preset.ntk-learnable")->trigger(); });
    command(nullptr, "paperB", tr("Hidden direction"),
            tr("Opens a study in which a network finds the one input direction that matters (Bietti et al.)"),
            {Key("Ctrl+2")}, [this] { action("preset.single-index")->trigger(); });
    for (const QString name : {"openGallery", "paperA", "paperB", "", "new", "open", "save", "exportFigure", "", "undo",
                               "redo", "", "sideBySide", "dark", "present", "", "newSeed", "pin"}) {
        name.isEmpty() ? void(toolBar_->addSeparator()) : toolBar_->addAction(action(name));
    }
    // These buttons show only their icon.
    for (const char* name : {"new", "open", "save", "undo", "redo", "dark"})
        action(name)->setPriority(QAction::LowPriority);
    action("openGallery")->setIconText(tr("Gallery"));
    // These join the end of the bar while they are of use.
    const auto follow = [this] {
        const auto offer = [this](QAction* tool, bool useful) {
            if (useful != toolBar_->actions().contains(tool))
                useful ? toolBar_->addAction(tool) : toolBar_->removeAction(tool);
        };
        offer(action("unpin"), !document_.study().view.pins.empty());
        offer(action("addStep"), lessons_.draft().step() != nullptr);
        offer(action("pause"), action("pause")->isChecked());
    };
    connect(&document_, &Document::changed, this, follow);
    connect(&lessons_.draft(), &LessonDraft::changed, this, follow);
    connect(action("pause"), &QAction::toggled, this, follow, Qt::QueuedConnection);
    follow();
}

}  // namespace descent
