#include "ui/inspector/inspector.hpp"

#include <QPainter>

#include "core/base/text/maths.hpp"
#include "core/plot/panels/sweep_view.hpp"
#include "core/plot/panels/typeset_study.hpp"
#include "core/study/placed_samples.hpp"
#include "ui/controls/random_samples_button.hpp"
#include "ui/text.hpp"

namespace descent {
namespace {

using TabPage = InspectorView::Page;

/// A label that replaces the middle of its text by "…" if there is too little room.
class ShrinkingLabel : public QLabel {
public:
    ShrinkingLabel() {
        setTextFormat(Qt::PlainText);
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter(this).drawText(contentsRect(), static_cast<int>(alignment()),
                                fontMetrics().elidedText(text(), Qt::ElideMiddle, contentsRect().width()));
    }
};

}  // namespace

Inspector::Inspector(Document& document, Computation& computation)
    : document_(document),
      computation_(computation),
      subject_(new ShrinkingLabel),
      hint_(new ShrinkingLabel),
      editor_(new SampleEditor(document, *view_)),
      table_(new RunTable(computation)),
      replayBar_(new ReplayBar([this] { return busy(); })) {
    describe(tabs_, "inspector.tabs", tr("Inspector"),
             tr("Each tab shows a different view of the fit at the plot's cursor."));
    for (const InspectorView& view : inspector_views()) {
        const int place = tabs_->addTab(qt(view.name));
        tabs_->setTabToolTip(place, asRichText(qt(view.help)));
        offerTab(place, view.why_not == nullptr);
    }
    tabs_->setDocumentMode(true);
    tabs_->setDrawBase(false);
    tabs_->setExpanding(false);

    describe(run_, "inspector.run", tr("Run"),
             tr("Which run is inspected. The typical run is the one closest to the median. The Up and Down keys on the "
                "plot also change the run."));
    run_->setPrefix(tr("run "));
    run_->setMinimum(-1);
    run_->setSpecialValueText(tr("typical"));
    subject_->setObjectName("inspector.subject");
    hint_->setObjectName("inspector.hint");
    hint_->setForegroundRole(QPalette::Link);
    hint_->setText(tr("Drag a sample. Double-click to add or delete one."));
    hint_->hide();
    // The row is as high as its button even without it, so that the picture does not move in the middle of a drag.
    QToolButton* goBack = randomSamplesButton(document, "inspector.random");
    subject_->setMinimumHeight(goBack->sizeHint().height());
    auto* named = new QWidget;
    lineUp(named, Qt::Horizontal, 6, {subject_, goBack}, subject_);
    auto* subjectRow = new QWidget;
    subjectRow_ = lineUp(subjectRow, Qt::Horizontal, 0, {named, hint_});
    subjectRow_->setContentsMargins(10, 1, 10, 0);
    subjectRow->setBackgroundRole(QPalette::Base);
    subjectRow->setAutoFillBackground(true);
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
    stackIn(this, {header, subjectRow, pages_, replayBar_}, pages_);
    for (QWidget* page : std::initializer_list<QWidget*>{view_, table_, text_}) pages_->addWidget(page);

    // The old figure is faded only after a delay. A quick refit then replaces it without flicker, and during a slow one
    // it does not pass for current.
    staleTimer_.setSingleShot(true);
    connect(&staleTimer_, &QTimer::timeout, this, [this] {
        if (view_->figure().panels.empty()) view_->setFigure({.notes = {"This run is being fitted again…"}});
        view_->setStale(true);
        if (!preview_.active) editor_->follow(std::nullopt, {});
    });
    connect(tabs_, &QTabBar::currentChanged, this, [this] {
        editor_->follow(std::nullopt, {});
        replayBar_->hide();
        replayBar_->stop();
        refresh();
    });
    connect(run_, &QSpinBox::valueChanged, this,
            [this](int run) { document_.select(document_.curve(), run < 0 ? std::nullopt : std::optional(run)); });
    connect(&document, &Document::replaced, this, [this] {
        newStudy_ = true;
        requestKey_.clear();  // The editor has dropped its samples, and gets them back with a refit.
    });
    connect(replayBar_, &ReplayBar::frameChanged, this, &Inspector::showFrame);
    connect(table_, &RunTable::runPicked, this, [this](int cell, int run) {
        emit runPicked(cell, run);
        openTab(inspector_views().front().key);
    });
    connect(&computation, &Computation::updated, this, &Inspector::refresh);
    connect(editor_, &SampleEditor::beginning, this, [this] { preview_.before = current_; });
    connect(editor_, &SampleEditor::changed, this, &Inspector::preview);
    connect(editor_, &SampleEditor::dragEnded, this, [this] {
        if (!busy()) view_->setStale(false);
        showFrame();
        refresh();
    });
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
    // If the open tab does not apply to a newly opened study, the first tab opens. After a mere edit the tab stays, and
    // says why it has nothing to show.
    if (std::exchange(newStudy_, false) && !applies_to(tab(), unit)) tabs_->setCurrentIndex(0);
    for (int place = 0; place < tabs_->count(); ++place) {
        const InspectorView& view = inspector_views()[place];
        const bool offered = place == tabs_->currentIndex() || offers_view(view, unit);
        if (offered != tabs_->isTabVisible(place)) offerTab(place, offered);
    }
}

void Inspector::nameSubject(const Cell& cell) {
    const Study& study = computation_.study();
    QString subject = qt(as_plain(typeset_study(study).study.labels()[cell.curve]));
    for (std::size_t axis = 0; axis < study.sweeps.size(); ++axis) subject += qt(", " + point_words(study, cell, axis));
    run_->setEnabled(!tab().shows_many_runs);
    if (tab().shows_many_runs) return subject_->setText(subject);
    if (const int own = own_sample_count(study, cell.curve); own > 0 && !document_.run())
        return subject_->setText(subject + tr(", n = %1, placed by hand").arg(own));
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

ShownFit Inspector::shownView() const {
    ShownFit out{.view = tabs_->currentIndex() > 0 ? tab().key : ""};
    if (replayBar_->frame() + 1 < std::ssize(current_.frames)) out.at_step = current_.frames[replayBar_->frame()].first;
    return out;
}

// Beside the plot, there is no room for the tabs and the controls in one row, nor for the subject and the hint.
void Inspector::arrangeHeader() {
    const bool narrow = width() < 58 * fontMetrics().height();
    for (QBoxLayout* row : {header_, subjectRow_})
        row->setDirection(narrow ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
    for (const int part : {0, 1}) subjectRow_->setStretch(part, narrow ? 0 : 1);
    hint_->setAlignment(Qt::AlignVCenter | (narrow ? Qt::AlignLeft : Qt::AlignRight));
    for (QBoxLayout* row : {header_, subjectRow_}) row->activate();
}

void Inspector::resizeEvent(QResizeEvent* /*event*/) {
    arrangeHeader();
    if (!current_.figure.panels.empty()) showFrame();
}

void Inspector::hideEvent(QHideEvent* /*event*/) {
    cancelRefit();
}

void Inspector::refresh() {
    if (!isVisible()) return;
    // While samples are being placed, the preview is newer than the study's results, and so must stay.
    if (editor_->heldAxes() || (preview_.active && !computation_.current())) return;
    preview_.active = false;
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
        cancelRefit();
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
    const std::string along = (unit.absent ? "?" : "") + sweep_key(tab(), *plan, cell->curve);
    const bool endsEdit = std::exchange(preview_.waiting, {}).has_value();
    if (tab().page != TabPage::table_of_runs && unit.why_not_applicable.empty()) {
        if (refit(request, along) && !endsEdit) preview_.before = {};
        return offerHint();
    }
    cancelRefit();
    hint_->hide();
    if (tab().page == TabPage::table_of_runs) return;
    showRun({.figure = {.notes = {"This curve does not apply here: " + unit.why_not_applicable + "."}},
             .text = unit.why_not_applicable});
}

void Inspector::offerHint() {
    hint_->setVisible(current_.handles && why_samples_are_fixed(document_.study()).empty());
}

void Inspector::preview(const NumberRows& samples) {
    if (!request_) return;
    // If each move of the pointer cancelled the last one's fit, a fast drag would show none.
    if (preview_.active && busy()) {
        preview_.waiting = samples;
        return;
    }
    RunRequest request = *request_;
    request.spec = request.spec.with({{"samples", samples}});
    refit(request);
    preview_.active = true;
}

bool Inspector::refit(const RunRequest& request, const std::string& along) {
    const std::string key = refit_key(tab(), request, along);
    if (std::exchange(requestKey_, key) == key) return false;
    request_ = request;
    preview_.active = false;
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
    return true;
}

void Inspector::cancelRefit() {
    refitTask_.cancel();
    requestKey_.clear();
}

void Inspector::showRun(const RunView& run) {
    text_->setPlainText(qt(run.text));
    current_ = run;
    staleTimer_.stop();
    view_->setStale(false);
    replayBar_->setFrameCount(static_cast<int>(run.frames.size()));
    if (!editor_->heldAxes()) offerHint();
    showFrame();
    if (const auto samples = std::exchange(preview_.waiting, {})) {
        refitTask_.cancel();
        preview(*samples);
    } else {
        editor_->follow(run.handles, run.why_no_handles);
    }
    emit shown();
}

void Inspector::showFrame() {
    const bool tall = height() > 22 * fontMetrics().height();
    const bool narrow = 5 * width() < 7 * height();
    current_.figure.legend_place = narrow || (tall && current_.figure.row_of_squares()) ? "below" : "right";
    Figure figure = current_.at_frame(replayBar_->frame(), current_.has_square_frames() ? narrow : tall);
    if (preview_.before.handles && current_.handles) {
        std::vector<Mark>& marks = figure.panels.front().marks;
        marks.insert(marks.begin(), {earlier_fit(preview_.before.figure.panels.front()),
                                     preview_.before.handles->places_left(*current_.handles)});
    }
    if (const auto axes = editor_->heldAxes()) {
        if (figure.panels.empty()) return view_->setStale(true);  // The fit has failed, and the drag goes on.
        std::tie(figure.panels.front().x, figure.panels.front().y) = *axes;
    }
    view_->setFigure(std::move(figure));
}

}  // namespace descent
