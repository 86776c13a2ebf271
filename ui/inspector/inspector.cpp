#include "ui/inspector/inspector.hpp"

#include <QBoxLayout>
#include <QPainter>

#include "core/figure/sweep_view.hpp"
#include "core/figure/typeset_study.hpp"
#include "core/text/maths.hpp"
#include "ui/text.hpp"

namespace descent {
namespace {

using TabPage = InspectorView::Page;

/// Gives up its start, or all of itself, where there is no room.
class ShrinkingLabel : public QLabel {
protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        if (width() < fontMetrics().horizontalAdvance("…, p = 1000")) return;
        QPainter(this).drawText(rect(), Qt::AlignRight | Qt::AlignVCenter,
                                fontMetrics().elidedText(text(), Qt::ElideLeft, width()));
    }
};

}  // namespace

Inspector::Inspector(Document& document, Computation& computation, const QList<QAction*>& buttons)
    : document_(document),
      computation_(computation),
      tabs_(new QTabBar),
      subject_(new ShrinkingLabel),
      run_(new QSpinBox),
      pages_(new QStackedWidget),
      view_(new FigureView),
      table_(new RunTable(computation)),
      text_(new QPlainTextEdit),
      scrubber_(new QSlider(Qt::Horizontal)),
      replay_(smallButton("inspector.replay", tr("Replay"), tr("Plays the training from its start."))),
      film_(new QWidget) {
    describe(tabs_, "inspector.tabs", tr("Inspector"), tr("Sides of the run under the cursor."));
    for (const InspectorView& view : inspector_views()) {
        const int place = tabs_->addTab(qt(view.name));
        tabs_->setTabToolTip(place, asRichText(qt(view.help)));
        offerTab(place, !view.rare);
    }
    tabs_->setDocumentMode(true);
    tabs_->setDrawBase(false);
    tabs_->setExpanding(false);
    subject_->setTextFormat(Qt::PlainText);
    subject_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    describe(run_, "inspector.run", tr("Run"), tr("Which run is inspected. Up and Down on the plot change it too."));
    run_->setPrefix(tr("run "));
    describe(scrubber_, "inspector.step", tr("Step (T)"), tr("Replays the fit as it was during training."));
    replay_->setCheckable(true);
    auto* strip = new QHBoxLayout(film_);
    strip->setContentsMargins(6, 2, 6, 2);
    strip->addWidget(replay_);
    strip->addWidget(scrubber_, 1);
    film_->hide();
    view_->setObjectName("inspector.view");
    view_->setAccessibleName(tr("The inspected run"));

    text_->setReadOnly(true);
    text_->setFrameShape(QFrame::NoFrame);

    auto* top = new QHBoxLayout;
    top->setContentsMargins(0, 0, 6, 0);
    top->setSpacing(6);
    top->addWidget(tabs_);
    top->addWidget(subject_, 1);
    top->addWidget(run_);
    for (QAction* action : buttons) {
        QToolButton* button = smallButton("inspector." + action->objectName(), action->iconText(), action->toolTip());
        button->setDefaultAction(action);
        top->addWidget(button);
    }
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(top);
    column->addWidget(pages_, 1);
    column->addWidget(film_);
    for (QWidget* page : std::initializer_list<QWidget*>{view_, table_, text_}) pages_->addWidget(page);

    // A quick refit replaces the last without a flicker; a slow one must not let it pass for current.
    veil_.setSingleShot(true);
    connect(&veil_, &QTimer::timeout, this, [this] {
        if (view_->figure().panels.empty()) view_->setFigure({.notes = {"This run is being fitted again…"}});
        view_->setStale(true);
    });
    connect(tabs_, &QTabBar::currentChanged, this, [this] {
        film_->hide();
        replay_->setChecked(false);
        refresh();
    });
    connect(run_, &QSpinBox::valueChanged, this, [this](int run) { document_.select(document_.curve(), run); });
    connect(scrubber_, &QSlider::valueChanged, this, &Inspector::showFrame);
    projector_.setTimerType(Qt::PreciseTimer);
    connect(replay_, &QToolButton::toggled, this, [this](bool on) {
        if (on && scrubber_->value() == scrubber_->maximum()) scrubber_->setValue(0);
        on ? projector_.start(33) : projector_.stop();
    });
    connect(&projector_, &QTimer::timeout, this, [this] {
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

const InspectorView& Inspector::tab() const {
    return inspector_views()[tabs_->currentIndex()];
}

void Inspector::offerTab(int place, bool offered) {
    tabs_->setTabVisible(place, offered);
    tabs_->setTabEnabled(place, offered);  // The arrow keys would stop at one that is only hidden.
    tabs_->updateGeometry();
}

void Inspector::openTab(const std::string& key) {
    const auto place = static_cast<int>(&inspector_view_named(key) - inspector_views().data());
    offerTab(place, true);
    tabs_->setCurrentIndex(place);
}

bool Inspector::hasFigure() const {
    return isVisible() && pages_->currentWidget() == view_ && !view_->figure().panels.empty();
}

void Inspector::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void Inspector::hideEvent(QHideEvent* /*event*/) {
    chore_.cancel();
    requested_.clear();
}

void Inspector::refresh() {
    if (!isVisible()) return;
    const Study& study = computation_.study();
    {
        const QSignalBlocker quiet(run_);
        run_->setMaximum(document_.study().runs - 1);
        run_->setValue(document_.run());
    }
    const std::map<TabPage, QWidget*> pages = {
        {TabPage::figure, view_}, {TabPage::text, text_}, {TabPage::table_of_runs, table_}};
    pages_->setCurrentWidget(pages.at(tab().page));
    if (tab().page == TabPage::text) describe(text_, qt(tab().key), qt(tab().name), qt(tab().help));
    const Cell* cell = computation_.cursorCell();
    if (cell == nullptr) {
        chore_.cancel();
        requested_.clear();
        if (!computation_.current()) return veil_.start(150);
        subject_->clear();
        return showRun({{.notes = {"There is no run to inspect."}}});
    }
    view_->setPage(study.view.page);
    QString subject = qt(as_plain(typeset_study(study).study.labels()[cell->curve]));
    for (std::size_t axis = 0; axis < study.sweeps.size(); ++axis)
        subject += qt(", " + point_words(study, *cell, axis));
    subject_->setText(subject);

    const Unit& unit = computation_.results().plan->units[cell->unit];
    for (int place = 0; place < tabs_->count(); ++place) {
        const InspectorView& view = inspector_views()[place];
        const bool offered =
            view.why_not == nullptr || !(view.rare || unit.spec.values().on_data()) || view.why_not(unit.spec).empty();
        if (place == tabs_->currentIndex()) continue;  // It says why it has nothing to show.
        if (offered != tabs_->isTabVisible(place)) offerTab(place, offered);
    }
    const RunRequest request{unit.spec, study.seed, document_.run(), curve_strokes(study)[cell->curve].colour};
    const std::string key =
        tab().key + request.colour + std::to_string(request.run) + (unit.absent ? "?" : "") + unit.key;
    if (std::exchange(requested_, key) == key) return;
    chore_.cancel();
    if (tab().page == TabPage::table_of_runs) return;
    if (unit.obstacle.empty()) return refit(request);
    showRun({.figure = {.notes = {"This curve does not apply here: " + unit.obstacle + "."}}, .text = unit.obstacle});
}

void Inspector::refit(const RunRequest& request) {
    text_->clear();
    if (!veil_.isActive()) veil_.start(150);
    chore_.start([this, request, &view = tab()](const std::stop_token& stop, const Chore::Deliver& deliver) {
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
    current_.figure.legend_place = "right";
    veil_.stop();
    view_->setStale(false);
    const QSignalBlocker quiet(scrubber_);
    const bool following = scrubber_->value() == scrubber_->maximum() || film_->isHidden();
    scrubber_->setMaximum(std::max(0, static_cast<int>(run.frames.size()) - 1));
    if (following) scrubber_->setValue(scrubber_->maximum());
    film_->setVisible(!run.frames.empty());
    showFrame();
    emit shown();
}

void Inspector::showFrame() {
    view_->setFigure(current_.at_frame(scrubber_->value()));
}

}  // namespace descent
