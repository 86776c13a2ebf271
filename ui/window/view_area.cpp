#include "ui/window/view_area.hpp"

#include "core/lessons/lesson.hpp"
#include "core/views/inspector/decision_map.hpp"
#include "ui/controls/fields.hpp"
#include "ui/controls/icons.hpp"
#include "ui/controls/sketch_pad.hpp"
#include "ui/text.hpp"

namespace descent {

namespace {

const QList<int> usualHeights = {5400, 4600};
const QList<int> usualWidths = {4200, 5800};
const QList<int> equalWidths = {5000, 5000};

}  // namespace

ViewArea::ViewArea(Document& document, Computation& computation)
    : plot_(new StudyPlot(document, computation)), inspector_(new Inspector(document, computation)) {
    enlargeActions_->setExclusionPolicy(QActionGroup::ExclusionPolicy::ExclusiveOptional);
    for (const Choice& view : large_views) {
        QAction* action = enlargeActions_->addAction(lineIcon("enlarge"), tr("Enlarge %1").arg(qt(view.name)));
        action->setObjectName("enlarge." + qt(view.key));
        action->setData(qt(view.key));
        action->setCheckable(true);
        action->setToolTip(tr("Makes %1 fill the window, or restores the usual layout").arg(qt(view.name)));
        connect(action, &QAction::toggled, this, &ViewArea::arrange);
    }
    description_->setBackgroundRole(QPalette::Base);
    description_->setAutoFillBackground(true);
    QLabel* hint = plainLabel(tr("Drag a square to draw the truth, or a bar to set the size of one degree."));
    for (QLabel* label : {description_, hint}) {
        label->setContentsMargins(12, label == hint ? 4 : 0, 12, 4);
        label->setAlignment(Qt::AlignHCenter);
    }

    auto* buttons = new QWidget;
    buttons->setLayout(corner_);
    corner_->setContentsMargins(0, 2, 6, 0);
    corner_->setSpacing(0);
    addCornerButton("plot.enlarge", enlargeAction("plot"));
    QWidget* plot = withWidgetOnTop(plot_, buttons, Qt::AlignTop | Qt::AlignRight);
    splitter_->addWidget(stackIn(new QWidget, {plot, description_}, plot));
    splitter_->addWidget(inspector_);
    splitter_->setSizes(usualHeights);
    splitter_->setCollapsible(1, false);

    auto* sketch = new SketchPad(document, "stage.sketch");
    sketch->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    QWidget* pad =
        withWidgetOnTop(sketch, actionButton("stage.shrink", enlargeAction("truth")), Qt::AlignTop | Qt::AlignRight);
    pad_ = stackIn(new QWidget, {pad, hint}, pad);
    hint->setWordWrap(false);  // A second line would shift the pad while a knot is being dragged.
    stackIn(this, {splitter_, pad_});
    pad_->hide();

    const auto offerPad = [this, &document] {
        const bool drawable = document.resolved().reads("truth");
        if (!drawable) enlargeAction("truth")->setChecked(false);
        enlargeAction("truth")->setEnabled(drawable);
    };
    connect(&document, &Document::changed, this, offerPad);
    offerPad();

    // A decision map is square, and so is larger beside the plot than under it.
    const auto followTask = [this, &document] {
        const Problem problem = document.resolved().stated_problem();
        if (!problem.task->ready() || fitIsSquare_ == has_decision_map(problem)) return;
        fitIsSquare_ = !fitIsSquare_;
        orient();
    };
    connect(&document, &Document::changed, this, followTask);
    connect(&computation, &Computation::planned, this, followTask);
    followTask();
}

void ViewArea::setSideBySide(bool on) {
    sideBySide_ = on;
    orient();
}

void ViewArea::orient() {
    splitter_->setOrientation(sideBySide_ || fitIsSquare_ ? Qt::Horizontal : Qt::Vertical);
    splitter_->setSizes(sideBySide_ ? equalWidths : fitIsSquare_ ? usualWidths : usualHeights);
}

QToolButton* ViewArea::addCornerButton(const QString& name, QAction* action) {
    QToolButton* button = actionButton(name, action);
    button->setAutoRaise(true);
    corner_->addWidget(button);
    return button;
}

QAction* ViewArea::enlargeAction(const std::string& view) const {
    return enlargeActions_->findChild<QAction*>("enlarge." + qt(view));
}

std::string ViewArea::large() const {
    const QList<QAction*> actions = enlargeActions_->actions();
    const auto checked = std::ranges::find_if(actions, &QAction::isChecked);
    return checked == actions.end() ? "" : (*checked)->data().toString().toStdString();
}

void ViewArea::enlarge(const std::string& view) {
    for (QAction* action : enlargeActions_->actions())
        action->setChecked(action->isEnabled() && action->data() == qt(view));
}

void ViewArea::showInspector(bool on) {
    inspecting_ = on;
    if (!on) enlargeAction("inspector")->setChecked(false);
    arrange();
}

void ViewArea::conceal(bool on) {
    plot_->conceal(on);
    enlargeAction("inspector")->setEnabled(!on);
    if (!on) return;
    enlarge("");
    revealPlot();
    showInspector(false);
}

void ViewArea::revealPlot() {
    if (large() != "plot") enlarge("");
    if (splitter_->sizes().front() == 0) orient();
}

void ViewArea::makeRoomForFits() {
    const QList<int> sizes = splitter_->sizes();
    if (splitter_->orientation() == Qt::Vertical && sizes[0] < 2 * sizes[1]) splitter_->setSizes({6700, 3300});
}

void ViewArea::arrange() {
    const std::string view = large();
    for (QAction* action : enlargeActions_->actions())
        action->setIcon(lineIcon(action->isChecked() ? "shrink" : "enlarge"));
    splitter_->widget(0)->setVisible(view != "inspector");
    inspector_->setVisible(view == "inspector" || (view.empty() && inspecting_));
    splitter_->setVisible(view != "truth");
    pad_->setVisible(view == "truth");
    emit largeChanged();
}

}  // namespace descent
