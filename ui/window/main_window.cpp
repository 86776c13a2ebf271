#include "ui/window/main_window.hpp"

#include <QDragEnterEvent>
#include <QFileInfo>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QStatusBar>
#include <QToolBar>

#include "core/figure/typeset_study.hpp"
#include "core/study/borrowed_words.hpp"
#include "core/text/maths.hpp"
#include "ui/compose/composer.hpp"
#include "ui/controls/sweep_bar.hpp"
#include "ui/document/catalogue.hpp"
#include "ui/document/own_data.hpp"
#include "ui/export/export_dialog.hpp"
#include "ui/inspector/inspector.hpp"
#include "ui/text.hpp"
#include "ui/window/banner.hpp"
#include "ui/window/progress_line.hpp"
#include "ui/window/sidebar.hpp"
#include "ui/window/study_plot.hpp"
#include "ui/window/theme.hpp"

namespace descent {

MainWindow::MainWindow(Runner& runner, const StudyFile& file, const QString& path)
    : document_(file, FileCommands::savePathFor(path)),
      computation_(document_, runner),
      files_(*this, document_, computation_),
      data_(*this, document_, computation_, files_),
      play_(new QAction(tr("P&lay"), this)),
      enlarge_(new QAction(tr("En&large the inspector"), this)),
      sidebar_(new Sidebar(document_, computation_)),
      plot_(new StudyPlot(document_, computation_)),
      problem_(new Banner("problem")),
      offer_(new Banner("offer")),
      sweepBar_(new SweepBar(document_)),
      description_(plainLabel()),
      composer_(new Composer(document_, computation_, *plot_, *description_)),
      across_(new QSplitter(Qt::Horizontal)),
      down_(new QSplitter(Qt::Vertical)) {
    setWindowIcon(QIcon(":/descent-lab.svg"));
    setAcceptDrops(true);
    addFileMenu();
    addEditMenu();
    addCatalogueMenus();
    addViewMenu();
    addFigureMenu();
    addHelpMenu();
    inspector_ = new Inspector(document_, computation_, {play_, action("showFit"), enlarge_});
    addToolBar();
    action("dark")->setChecked(QSettings().value("dark").toBool());
    restyle();
    layOut();
    connectParts();
    followDocument();
    data_.followFiles();
    plot_->setFocus();
    if (file.outdated) problem_->warn(tr(outdatedNotice));
    if (!path.isEmpty()) FileCommands::remember(path);
}

// The widgets refer to the document and the computation, which as members would otherwise go first.
MainWindow::~MainWindow() {
    document_.history().disconnect();
    document_.blockSignals(true);
    computation_.blockSignals(true);
    qDeleteAll(findChildren<QDialog*>(Qt::FindDirectChildrenOnly));
    delete takeCentralWidget();
}

void MainWindow::layOut() {
    description_->setObjectName("description");
    description_->setContentsMargins(12, 0, 12, 4);
    description_->setAlignment(Qt::AlignHCenter);
    description_->setBackgroundRole(QPalette::Base);
    description_->setForegroundRole(QPalette::PlaceholderText);
    description_->setAutoFillBackground(true);
    connect(&document_, &Document::replaced, this, [this] {
        if (document_.study().description.empty()) description_->hide();
    });
    const auto stacked = [](std::initializer_list<QWidget*> widgets, QWidget* stretched) {
        auto* holder = new QWidget;
        auto* column = new QVBoxLayout(holder);
        column->setContentsMargins({});
        column->setSpacing(0);
        for (QWidget* widget : widgets) column->addWidget(widget, widget == stretched ? 1 : 0);
        return holder;
    };
    down_->addWidget(stacked({plot_, description_}, plot_));
    down_->addWidget(inspector_);
    down_->setSizes({6500, 3500});
    sweepBar_->setMinimumWidth(1);
    across_->addWidget(sidebar_);
    across_->addWidget(stacked({offer_, data_.offer(), problem_, sweepBar_, down_}, down_));
    across_->setStretchFactor(1, 1);
    across_->setSizes({sidebar_->bestWidth(), 1280 - sidebar_->bestWidth()});
    for (QSplitter* splitter : {across_, down_}) splitter->setChildrenCollapsible(false);
    down_->setCollapsible(0, true);
    setCentralWidget(across_);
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
    connect(composer_, &Composer::warned, problem_, &Banner::warn);
    connect(&composer_->marks(), &MarkTool::prompted, this,
            [this](const QString& text) { statusBar()->showMessage(text); });
    connect(&files_, &FileCommands::failed, problem_, &Banner::warn);
    connect(&files_, &FileCommands::succeeded, this,
            [this](const QString& what) { statusBar()->showMessage(what, 4000); });
    connect(&files_, &FileCommands::opening, this, [this] {
        sidebar_->lesson().leave();
        play_->setChecked(false);
    });
    connect(&computation_, &Computation::updated, this, [this] {
        const QString& error = computation_.error();
        if (!error.isEmpty()) problem_->warn(error);
        if (!std::exchange(shownError_, error).isEmpty() && error.isEmpty()) problem_->hide();
    });
    connect(&sidebar_->lesson(), &LessonPanel::stepChanged, this, &MainWindow::followLesson);
    connect(inspector_, &Inspector::runPicked, plot_, &StudyPlot::pick);
    connect(play_, &QAction::toggled, this, &MainWindow::play);
    connect(&player_, &QTimer::timeout, this, [this] {
        if (computation_.current() && !inspector_->busy() && !plot_->step(1, Document::Step::gesture))
            play_->setChecked(false);
    });
}

void MainWindow::followDocument() {
    const Study& study = document_.study();
    const Study marked = typeset_study(study).study;
    const QString name = !document_.path().isEmpty() ? QFileInfo(document_.path()).fileName()
                         : study.title.empty()       ? tr("Untitled")
                                                     : qt(as_plain(marked.title));
    setWindowTitle(QString(name).replace("[*]", "[*][*]") + "[*] — Descent Lab");
    setWindowModified(document_.modified());
    // Words that an edit has made untrue leave their room, so that the plot does not jump under a slider.
    const bool erased = study.description.empty() && description_->isVisible();
    description_->setMinimumHeight(erased ? description_->height() : 0);
    const bool typeset = marked.description != study.description;
    description_->setTextFormat(typeset ? Qt::RichText : Qt::PlainText);
    description_->setText(qt(typeset ? as_html(marked.description) : study.description));
    description_->setVisible((erased || !study.description.empty()) && !action("present")->isChecked());
    if (shownError_.isEmpty()) problem_->hide();
}

void MainWindow::greet() {
    recovery_.emplace(document_, computation_);
    QSettings stored;
    if (!restoreGeometry(stored.value("geometry").toByteArray()) &&
        screen()->availableGeometry().height() < height() + 40) {
        setWindowState(Qt::WindowMaximized);  // The title bar needs room too.
    }
    across_->restoreState(stored.value("across").toByteArray());
    down_->restoreState(stored.value("down").toByteArray());
    revealPlot();
    const bool inLesson = sidebar_->lesson().step() != nullptr;
    if (!inLesson) action("inspector")->setChecked(stored.value("inspector", true).toBool());
    if (const QString left = Recovery::abandoned(); !left.isEmpty()) {
        offer_->offer(
            tr("Descent Lab did not close properly last time. Its last state was kept."), tr("Restore it"),
            [this, left] { files_.restore(left); }, [left] { QFile::remove(left); });
    } else if (!stored.value("greeted").toBool() && !inLesson) {
        offer_->offer(tr("New here? A short lesson explains this curve step by step."), tr("Start the lesson"),
                      [this] { openLessonNamed(qt(lessonNames().front())); });
    }
    stored.setValue("greeted", true);
}

void MainWindow::openLessonNamed(const QString& nameOrPath) {
    try {
        const Lesson lesson = openLesson(nameOrPath.toStdString());
        if (files_.mayDiscard()) startLesson(lesson);
    } catch (const std::runtime_error& error) {
        problem_->warn(qt(error.what()));
    }
}

void MainWindow::startLesson(const Lesson& lesson) {
    offer_->hide();
    action("controls")->setChecked(true);
    sidebar_->lesson().start(lesson);
}

void MainWindow::enlargeInspector(bool on) {
    if (on) action("inspector")->setChecked(true);
    down_->widget(0)->setVisible(!on);
    action("controls")->setChecked(!on);
}

void MainWindow::revealPlot() {
    enlarge_->setChecked(false);
    if (down_->sizes().front() == 0) down_->setSizes({6500, 3500});
}

void MainWindow::followLesson() {
    revealPlot();
    const LessonStep* step = sidebar_->lesson().step();
    play_->setChecked(false);
    files_.setDisposable(step != nullptr);
    sweepBar_->setVisible(step == nullptr && !action("present")->isChecked());
    action("inspector")->setChecked(step == nullptr || !step->inspector.empty());
    for (const char* name : {"next", "previous"}) action(name)->setEnabled(step != nullptr);
    if (step == nullptr) {
        if (const auto left = std::exchange(lessonStudy_, {})) {
            document_.edit(tr("leave the lesson"), [&](Study& study) { follow_words(study, *left, *left); });
            document_.adoptWordsOf(left);
        }
        return;
    }
    Study study = step->study;
    if (study.title.empty()) study.title = step->title;
    lessonStudy_ = std::make_shared<const Study>(study);
    document_.load({study});
    document_.adoptWordsOf(nullptr);  // Its words are about the edits that it asks for too.
    document_.history().clear();      // Undo must not put another study under this step's text.
    if (!step->inspector.empty()) inspector_->openTab(step->inspector);
}

void MainWindow::exportFigure() {
    if (!files_.mayExport()) return;
    std::optional<Figure> inspected;
    if (inspector_->hasFigure() && !inspector_->busy()) {
        inspected = inspector_->view().figure();
        inspected->of_one_run = true;
        inspected->title = tr("%1, run %2").arg(inspector_->subject()).arg(document_.run()).toStdString();
    }
    auto* dialog = new ExportDialog(document_, computation_, inspected, this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->open();
}

void MainWindow::play(bool on) {
    document_.endGesture();
    if (!on) return player_.stop();
    if (!plot_->step(1, Document::Step::gesture)) plot_->rewind();
    player_.start(280);
}

void MainWindow::present(bool on) {
    if (on) acrossBeforePresenting_ = across_->saveState();
    for (QWidget* bar : std::initializer_list<QWidget*>{menuBar(), toolBar_, statusBar()}) bar->setVisible(!on);
    sweepBar_->setVisible(!on && sidebar_->lesson().step() == nullptr);
    action("escape")->setEnabled(on);
    restyle();
    followDocument();
    setWindowState(windowState().setFlag(Qt::WindowFullScreen, on));
    if (on) {
        const int side = sidebar_->bestWidth() * 5 / 6;
        across_->setSizes({side, across_->width() - side});
    } else {
        across_->restoreState(acrossBeforePresenting_);
    }
}

void MainWindow::restyle() {
    const bool presenting = action("present")->isChecked();
    applyTheme(action("dark")->isChecked(), presenting);
    PlotStyle style = screenPlotStyle(presenting);
    plot_->setPlotStyle(style);
    style.fontPixels = qRound(style.fontPixels * (presenting ? 0.8 : 0.92));
    style.lineWidth *= 0.85;
    inspector_->view().setPlotStyle(style);
    QMetaObject::invokeMethod(
        sidebar_, [this] { sidebar_->restyle(); }, Qt::QueuedConnection);
}

bool MainWindow::settled() const {
    return !computation_.running() && !Chore::anyBusy();
}

void MainWindow::closeEvent(QCloseEvent* event) {
    const bool inLesson = sidebar_->lesson().step() != nullptr;
    if (!files_.mayDiscard(true)) return event->ignore();
    if (!recovery_) return;
    recovery_->discard();
    QSettings stored;
    if (!action("present")->isChecked()) {
        stored.setValue("geometry", saveGeometry());
        stored.setValue("across", across_->saveState());
        stored.setValue("down", down_->saveState());
        if (!inLesson) stored.setValue("inspector", action("inspector")->isChecked());
    }
    stored.sync();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (event->mimeData()->hasUrls() && event->mimeData()->urls().value(0).isLocalFile()) event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
    // Later, since a prompt inside the drop would hold up the program that the file came from.
    QStringList paths;
    for (const QUrl& url : event->mimeData()->urls()) paths += url.toLocalFile();
    const auto open = [this, paths] {
        paths.size() > 1 && looksLikeData(paths[0].toStdString()) ? data_.open(paths) : files_.openPath(paths.value(0));
    };
    QMetaObject::invokeMethod(this, open, Qt::QueuedConnection);
    event->acceptProposedAction();
}

}  // namespace descent
