#include "ui/window/main_window.hpp"

#include <QFileInfo>
#include <QMenuBar>
#include <QSettings>
#include <QStatusBar>
#include <QToolBar>

#include "core/base/text/maths.hpp"
#include "core/base/text/spelling.hpp"
#include "core/plot/panels/typeset_study.hpp"
#include "ui/compose/composer.hpp"
#include "ui/controls/fields.hpp"
#include "ui/controls/icons.hpp"
#include "ui/controls/sweep_bar.hpp"
#include "ui/export/export_dialog.hpp"
#include "ui/help/gallery_dialog.hpp"
#include "ui/inspector/inspector.hpp"
#include "ui/text.hpp"
#include "ui/theme.hpp"
#include "ui/window/banner.hpp"
#include "ui/window/play_action.hpp"
#include "ui/window/progress_line.hpp"
#include "ui/window/sidebar.hpp"
#include "ui/window/study_plot.hpp"

namespace descent {

MainWindow::MainWindow(Runner& runner, const StudyFile& file, const QString& path)
    : document_(file, FileCommands::savePathFor(path)),
      computation_(document_, runner),
      files_(*this, document_, computation_),
      data_(*this, document_, computation_, files_),
      views_(new ViewArea(document_, computation_)),
      sidebar_(new Sidebar(document_, computation_, views_->enlargeAction("truth"))),
      session_(document_, files_, sidebar_->lesson(), *views_),
      lessons_(*this, document_, files_, session_, runner),
      play_(new PlayAction(this, document_, computation_, plot(), inspector())),
      problem_(new Banner("problem")),
      offer_(new Banner("offer")),
      sweepBar_(new SweepBar(document_)),
      composer_(new Composer(document_, computation_, plot(), views_->description())),
      splitter_(new QSplitter(Qt::Horizontal)) {
    setWindowIcon(QPixmap::fromImage(programPicture(128)));
    setAcceptDrops(true);
    addFileMenu();
    addEditMenu();
    addPresetMenu();
    addViewMenu();
    addFigureMenu();
    addLessonMenu();
    addHelpMenu();
    for (QMenu* menu : menuBar()->findChildren<QMenu*>()) menu->setToolTipsVisible(true);
    inspector().addControl(actionButton("inspector.showFit", action("showFit")));
    inspector().addControl(actionButton("inspector.enlarge", views_->enlargeAction("inspector")));
    addToolBar();
    action("dark")->setChecked(QSettings().value("dark").toBool());
    restyle();
    layOut();
    connectParts();
    followDocument();
    data_.followFiles();
    plot().setFocus();
    if (file.outdated) problem_->warn(tr(outdatedNotice));
    if (!path.isEmpty()) FileCommands::remember(path);
}

// The child widgets refer to the document and the computation. Qt would delete them only after these members are gone,
// so they are deleted here.
MainWindow::~MainWindow() {
    histories_.disconnect();
    for (QUndoStack* history : {&document_.history(), &lessons_.draft().history()}) history->disconnect();
    lessons_.draft().blockSignals(true);
    document_.blockSignals(true);
    computation_.blockSignals(true);
    qDeleteAll(findChildren<QDialog*>(Qt::FindDirectChildrenOnly));
    delete takeCentralWidget();
}

void MainWindow::layOut() {
    connect(&document_, &Document::replaced, this, [this] {
        if (document_.study().description.empty()) views_->description().hide();
    });
    // Warnings lie over the views, and offers below the sweep's controls, so that no control moves when one appears.
    QWidget* views = withWidgetOnTop(views_, problem_, Qt::AlignTop);
    sweepBar_->setMinimumWidth(1);
    splitter_->addWidget(sidebar_);
    splitter_->addWidget(stackIn(new QWidget, {sweepBar_, offer_, data_.offer(), views}, views));
    splitter_->setStretchFactor(1, 1);
    splitter_->setSizes({sidebar_->bestWidth(), 1280 - sidebar_->bestWidth()});
    splitter_->setChildrenCollapsible(false);
    setCentralWidget(splitter_);
    auto* progress = new ProgressLine(computation_);
    connect(&data_, &DataCommands::reading, progress, &ProgressLine::watchReading);
    connect(&document_, &Document::changed, progress, &ProgressLine::watchReading);
    statusBar()->addWidget(progress, 1);
    statusBar()->setSizeGripEnabled(false);
    resize(1280, 720);
}

void MainWindow::connectParts() {
    connect(&document_, &Document::changed, this, &MainWindow::followDocument);
    connect(&document_, &Document::refused, problem_, &Banner::warn);
    connect(composer_, &Composer::fitToggled, this, [this](bool added) {
        if (added) views_->makeRoomForFits();
        emit files_.succeeded(added ? tr("Added to the figure. Press again to remove it")
                                    : tr("Removed from the figure"));
    });
    connect(composer_, &Composer::warned, problem_, &Banner::warn);
    connect(&composer_->marks(), &MarkTool::prompted, this,
            [this](const QString& text) { statusBar()->showMessage(text); });
    connect(&files_, &FileCommands::failed, problem_, &Banner::warn);
    connect(&document_, &Document::dataWanted, &data_, &DataCommands::choose, Qt::QueuedConnection);
    connect(&document_, &Document::adjusted, problem_, &Banner::tell);
    connect(&files_, &FileCommands::succeeded, this,
            [this](const QString& what) { statusBar()->showMessage(what, 4000); });
    connect(&files_, &FileCommands::opening, this, [this] { play_->setChecked(false); });
    connect(&computation_, &Computation::updated, this, [this] {
        const QString& error = computation_.error();
        if (!error.isEmpty()) problem_->warn(error);
        if (!std::exchange(shownError_, error).isEmpty() && error.isEmpty()) problem_->hide();
    });
    connect(&computation_, &Computation::planned, this, [this] {
        // The reasons are shown once for each file, although they come again with the plan of every edit.
        const std::set<std::string>& reasons = computation_.results().recomputed;
        if (reasons.empty() || std::exchange(explainedRows_, document_.savedRows()).lock() == document_.savedRows())
            return;
        problem_->warn(qt(joined({reasons.begin(), reasons.end()}, " ")));
    });
    connect(&sidebar_->lesson(), &LessonPanel::stepChanged, this, [this] { play_->setChecked(false); });
    connect(&session_, &LessonSession::changed, this, &MainWindow::followLessonSession);
    connect(views_, &ViewArea::largeChanged, this, &MainWindow::followViewArea);
    connect(&inspector(), &Inspector::runPicked, &plot(), &StudyPlot::pick);
}

void MainWindow::followDocument() {
    const Study& study = document_.study();
    const Study marked = typeset_study(study).study;
    const bool concealed = sidebar_->lesson().concealed();
    const QString name = concealed                     ? tr("Guess first")
                         : !document_.path().isEmpty() ? QFileInfo(document_.path()).fileName()
                         : study.title.empty()         ? tr("Untitled")
                                                       : qt(as_plain(marked.title));
    setWindowTitle(QString(name).replace("[*]", "[*][*]") + "[*] — Descent Lab");
    setWindowModified(document_.modified());
    // A description that an edit has removed keeps its room, so that the plot does not jump while a slider is dragged.
    QLabel& words = views_->description();
    const bool erased = study.description.empty() && words.isVisible();
    words.setMinimumHeight(erased ? words.height() : 0);
    const bool typeset = marked.description != study.description;
    words.setTextFormat(typeset ? Qt::RichText : Qt::PlainText);
    words.setText(qt(typeset ? as_html(marked.description) : study.description));
    words.setVisible((erased || !study.description.empty()) && !action("present")->isChecked() && !concealed);
    if (shownError_.isEmpty()) problem_->hide();
}

void MainWindow::followViewArea() {
    const std::string large = views_->large();
    const bool presenting = action("present")->isChecked();
    // Enlarging a view hides the sidebar, except in a lesson, whose text is there.
    if (std::exchange(large_, large).empty() != large.empty())
        action("controls")->setChecked(large.empty() || session_.running());
    const QSignalBlocker quiet(action("inspector"));
    action("inspector")->setChecked(!inspector().isHidden());
    action("escape")->setEnabled(presenting || !large.empty());
    leavePresentation_->setVisible(presenting);
    sweepBar_->setVisible(!presenting && !session_.running() && large.empty());
    restyleViews();
}

void MainWindow::followLessonSession() {
    const bool concealed = sidebar_->lesson().concealed();
    if (session_.running()) offer_->hide();
    if (std::exchange(step_, sidebar_->lesson().step()) != sidebar_->lesson().step())
        action("controls")->setChecked(true);
    for (const char* name : {"next", "previous"}) action(name)->setEnabled(session_.running());
    for (const char* revealing :
         {"inspector", "play", "exportFigure", "exportPng", "exportRuns", "copyFigure", "copyCaption"})
        action(revealing)->setEnabled(!concealed);
    followViewArea();
    followDocument();
}

void MainWindow::openGallery() {
    const auto open = [this](const GalleryEntry& entry) {
        action((entry.lesson ? "lesson." : "preset.") + qt(entry.name))->trigger();
    };
    (new GalleryDialog(this, open))->open();
}

void MainWindow::exportFigure() {
    if (!files_.mayExport()) return;
    std::optional<Figure> inspected;
    if (inspector().hasFigure() && !inspector().busy()) {
        inspected = inspector().view().figure();
        inspected->of_one_run = true;
        inspected->title = inspector().subject().toStdString();
    }
    auto* dialog = new ExportDialog(document_, computation_, inspected, this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->open();
}

void MainWindow::present(bool on) {
    if (on) splitterBeforePresenting_ = splitter_->saveState();
    for (QWidget* bar : std::initializer_list<QWidget*>{menuBar(), toolBar_, statusBar()}) bar->setVisible(!on);
    restyle();
    followViewArea();
    followDocument();
    setWindowState(windowState().setFlag(Qt::WindowFullScreen, on));
    if (on) {
        const int side = sidebar_->bestWidth() * 5 / 6;
        splitter_->setSizes({side, splitter_->width() - side});
    } else {
        splitter_->restoreState(splitterBeforePresenting_);
    }
}

void MainWindow::restyle() {
    applyTheme(action("dark")->isChecked(), action("present")->isChecked());
    restyleViews();
    QMetaObject::invokeMethod(sidebar_, [this] { sidebar_->restyle(); }, Qt::QueuedConnection);
}

void MainWindow::restyleViews() {
    const bool presenting = action("present")->isChecked();
    PlotStyle style = screenPlotStyle(presenting);
    plot().setPlotStyle(style);
    if (views_->large() != "inspector") {
        style.fontPixels = qRound(style.fontPixels * (presenting ? 0.8 : 0.92));
        style.lineWidth *= 0.85;
    }
    inspector().view().setPlotStyle(style);
}

bool MainWindow::settled() const {
    return !computation_.running() && !BackgroundTask::anyBusy();
}

}  // namespace descent
