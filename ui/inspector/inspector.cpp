#include "ui/inspector/inspector.hpp"

#include <QPainter>

#include "core/base/text/maths.hpp"
#include "core/plot/panels/sweep_view.hpp"
#include "core/plot/panels/typeset_study.hpp"
#include "ui/text.hpp"

namespace descent {
namespace {

using TabPage = InspectorView::Page;

/// A label that replaces the middle of its text by "…" if there is too little room.
class ShrinkingLabel : public QLabel {
protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter(this).drawText(contentsRect(), Qt::AlignLeft | Qt::AlignVCenter,
                                fontMetrics().elidedText(text(), Qt::ElideMiddle, contentsRect().width()));
    }
};

}  // namespace

Inspector::Inspector(Document& document, Computation& computation)
    : document_(document), computation_(computation), subject_(new ShrinkingLabel), table_(new RunTable(computation)) {
    describe(tabs_, "inspector.tabs", tr("Inspector"), tr("Sides of the run under the cursor."));
    for (const InspectorView& view : inspector_views()) {
        const int place = tabs_->addTab(qt(view.name));
        tabs_->setTabToolTip(place, asRichText(qt(view.help)));
        offerTab(place, view.why_not == nullptr);
    }
    tabs_->setDocumentMode(true);
    tabs_->setDrawBase(false);
    tabs_->setExpanding(false);
    subject_->setTextFormat(Qt::PlainText);
    subject_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    describe(run_, "inspector.run", tr("Run"), tr("Which run is inspected. Up and Down on the plot change it too."));
    run_->setPrefix(tr("run "));
    run_->setMinimum(-1);
    run_->setSpecialValueText(tr("typical"));
    subject_->setObjectName("inspector.subject");
    subject_->setContentsMargins(10, 3, 10, 0);
    subject_->setBackgroundRole(QPalette::Base);
    subject_->setAutoFillBackground(true);
    describe(scrubber_, "inspector.step", tr("Step (T)"), tr("Replays the fit as it was during training."));
    replay_->setCheckable(true);
    lineUp(replayBar_, Qt::Horizontal, -1, {replay_, scrubber_}, scrubber_)->setContentsMargins(6, 2, 6, 2);
    replayBar_->hide();
    view_->setObjectName("inspector.view");
    view_->setAccessibleName(tr("The inspected run"));

    text_->setReadOnly(true);
    text_->setFrameShape(QFrame::NoFrame);

    auto* controls = new QWidget;
    controls_ = lineUp(controls, Qt::Horizontal, 4, {run_});
    controls_->insertStretch(0);
    auto* header = new QWidget;
    header_ = lineUp(header, Qt::Horizontal, 4, {tabs_, controls}, tabs_);
    header_->setContentsMargins(0, 0, 6, 0);
    stackIn(this, {header, subject_, pages_, replayBar_}, pages_);
    for (QWidget* page : std::initializer_list<QWidget*>{view_, table_, text_}) pages_->addWidget(page);

    // The old figure is faded only after a delay. A quick refit then replaces it without flicker, and during a slow one
    // it does not pass for current.
    staleTimer_.setSingleShot(true);
    connect(&staleTimer_, &QTimer::timeout, this, [this] {
        if (view_->figure().panels.empty()) view_->setFigure({.notes = {"This run is being fitted again…"}});
        view_->setStale(true);
    });
    connect(tabs_, &QTabBar::currentChanged, this, [this] {
        replayBar_->hide();
        replay_->setChecked(false);
        refresh();
    });
    connect(run_, &QSpinBox::valueChanged, this,
            [this](int run) { document_.select(document_.curve(), run < 0 ? std::nullopt : std::optional(run)); });
    connect(&document, &Document::replaced, this, [this] { newStudy_ = true; });
    connect(scrubber_, &QSlider::valueChanged, this, &Inspector::showFrame);
    setSpeed(1);
    replayTimer_.setTimerType(Qt::PreciseTimer);
    connect(replay_, &QToolButton::toggled, this, [this](bool on) {
        if (on && scrubber_->value() == scrubber_->maximum()) scrubber_->setValue(0);
        on ? replayTimer_.start() : replayTimer_.stop();
        replay_->setMinimumWidth(replay_->width());
        replay_->setText(on ? tr("Stop") : tr("Replay"));
    });
    connect(&replayTimer_, &QTimer::timeout, this, [this] {
        scrubber_->setValue(scrubber_->value() + 1);
        if (scrubber_->value() == scrubber_->maximum() && !busy()) replay_->setChecked(false);
    });
    connect(scrubber_, &QSlider::sliderPressed, this, [this] { replay_->setChecked(false); });
    connect(table_, &RunTable::runPicked, this, [this](int cell, int run) {
        emit runPicked(cell, run);
        openTab(inspector_views().front().key);
    });
    connect(&computation, &Computation::updated, this, &Inspector::refresh);
}

void Inspector::setSpeed(double speed) {
    replayTimer_.setInterval(qRound(33 / speed));
}

const InspectorView& Inspector::tab() const {
    return inspector_views()[tabs_->currentIndex()];
}

void Inspector::offerTab(int place, bool offered) {
    tabs_->setTabVisible(place, offered);
    tabs_->setTabEnabled(place, offered);  // The arrow keys would stop at a tab that is hidden but enabled.
    tabs_->updateGeometry();
}

void Inspector::offerTabs(const PlannedFit& unit) {
    const auto applies = [&](const InspectorView& view) {
        return view.why_not == nullptr || (unit.has_task && view.why_not(unit.spec).empty());
    };
    // If the open tab does not apply to a newly opened study, the first tab opens. After a mere edit the tab stays, and
    // says why it has nothing to show.
    if (std::exchange(newStudy_, false) && !applies(tab())) tabs_->setCurrentIndex(0);
    for (int place = 0; place < tabs_->count(); ++place) {
        const InspectorView& view = inspector_views()[place];
        const bool offered = place == tabs_->currentIndex() ||
                             (applies(view) && (view.repeats_first == nullptr || !view.repeats_first(unit.spec)));
        if (offered != tabs_->isTabVisible(place)) offerTab(place, offered);
    }
}

void Inspector::nameSubject(const Cell& cell) {
    const Study& study = computation_.study();
    QString subject = qt(as_plain(typeset_study(study).study.labels()[cell.curve]));
    for (std::size_t axis = 0; axis < study.sweeps.size(); ++axis) subject += qt(", " + point_words(study, cell, axis));
    run_->setEnabled(!tab().shows_many_runs);
    if (tab().shows_many_runs) return subject_->setText(subject);
    const bool typical = computation_.complete() && !document_.run() && study.runs > 1;
    subject_->setText(subject + tr(", run %1").arg(computation_.shownRun()) +
                      (typical ? tr(" (the most typical of %1)").arg(study.runs) : ""));
}

void Inspector::openTab(const std::string& key) {
    newStudy_ = false;
    const auto place = static_cast<int>(&inspector_view_named(key) - inspector_views().data());
    offerTab(place, true);
    tabs_->setCurrentIndex(place);
}

bool Inspector::hasFigure() const {
    return isVisible() && pages_->currentWidget() == view_ && !view_->figure().panels.empty();
}

void Inspector::resizeEvent(QResizeEvent* /*event*/) {
    // Beside the plot, there is no room for the tabs and the controls in one row.
    header_->setDirection(height() > width() ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
    if (!current_.figure.panels.empty()) showFrame();
}

void Inspector::hideEvent(QHideEvent* /*event*/) {
    refitTask_.cancel();
    requested_.clear();
}

void Inspector::refresh() {
    if (!isVisible()) return;
    const Study& study = computation_.study();
    {
        const QSignalBlocker quiet(run_);
        run_->setMaximum(document_.study().runs - 1);
        run_->setValue(document_.run().value_or(-1));
    }
    const std::map<TabPage, QWidget*> pages = {
        {TabPage::figure, view_}, {TabPage::text, text_}, {TabPage::table_of_runs, table_}};
    pages_->setCurrentWidget(pages.at(tab().page));
    if (tab().page == TabPage::text) describe(text_, qt(tab().key), qt(tab().name), qt(tab().help));
    const Cell* cell = computation_.cursorCell();
    if (cell == nullptr) {
        refitTask_.cancel();
        requested_.clear();
        if (!computation_.current()) return staleTimer_.start(150);
        subject_->clear();
        return showRun({{.notes = {"There is no run to inspect."}}});
    }
    view_->setPage(study.view.page);
    nameSubject(*cell);
    const PlannedFit& unit = computation_.results().plan->units[cell->unit];
    offerTabs(unit);
    const std::shared_ptr<const Plan>& plan = computation_.results().plan;
    const RunRequest request = request_for(study, plan, *cell, computation_.shownRun());
    std::string key = tab().key + request.colour + std::to_string(request.run) + (unit.absent ? "?" : "") + unit.key;
    for (const Cell& other : tab().follows_sweep ? plan->cells_of(cell->curve) : std::span<const Cell>{})
        key += plan->units[other.unit].key;
    if (std::exchange(requested_, key) == key) return;
    refitTask_.cancel();
    if (tab().page == TabPage::table_of_runs) return;
    if (unit.why_not_applicable.empty()) return refit(request);
    showRun({.figure = {.notes = {"This curve does not apply here: " + unit.why_not_applicable + "."}},
             .text = unit.why_not_applicable});
}

void Inspector::refit(const RunRequest& request) {
    text_->clear();
    if (!staleTimer_.isActive()) staleTimer_.start(150);
    refitTask_.start(
        [this, request, &view = tab()](const std::stop_token& stop, const BackgroundTask::Deliver& deliver) {
            QElapsedTimer sinceShown;
            sinceShown.start();
            const auto show = [&](const RunView& run) { deliver([this, run] { showRun(run); }); };
            show(view_run(request, view, stop, [&](const RunView& soFar) {
                if (sinceShown.elapsed() < 80) return;
                sinceShown.restart();
                show(soFar);
            }));
        });
}

void Inspector::showRun(const RunView& run) {
    text_->setPlainText(qt(run.text));
    current_ = run;
    staleTimer_.stop();
    view_->setStale(false);
    const QSignalBlocker quiet(scrubber_);
    const bool following = scrubber_->value() == scrubber_->maximum() || replayBar_->isHidden();
    scrubber_->setMaximum(std::max(0, static_cast<int>(run.frames.size()) - 1));
    if (following) scrubber_->setValue(scrubber_->maximum());
    replayBar_->setVisible(!run.frames.empty());
    showFrame();
    emit shown();
}

void Inspector::showFrame() {
    const bool tall = height() > 22 * fontMetrics().height();
    const bool narrow = 5 * width() < 7 * height();
    current_.figure.legend_place = narrow || (tall && current_.figure.row_of_squares()) ? "below" : "right";
    view_->setFigure(current_.at_frame(scrubber_->value(), current_.has_square_frames() ? narrow : tall));
}

}  // namespace descent
