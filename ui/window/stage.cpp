#include "ui/window/stage.hpp"

#include "core/lessons/lesson.hpp"
#include "ui/controls/icons.hpp"
#include "ui/controls/sketch_pad.hpp"
#include "ui/stacking.hpp"
#include "ui/text.hpp"

namespace descent {

namespace {

const QList<int> usualHeights = {6000, 4000};

}  // namespace

Stage::Stage(Document& document, Computation& computation)
    : enlargers_(new QActionGroup(this)),
      plot_(new StudyPlot(document, computation)),
      description_(plainLabel()),
      inspector_(new Inspector(document, computation)),
      down_(new QSplitter(Qt::Vertical)),
      corner_(new QHBoxLayout) {
    enlargers_->setExclusionPolicy(QActionGroup::ExclusionPolicy::ExclusiveOptional);
    for (const Choice& view : large_views()) {
        QAction* action = enlargers_->addAction(lineIcon("enlarge"), tr("Enlarge %1").arg(qt(view.name)));
        action->setObjectName("enlarge." + qt(view.key));
        action->setData(qt(view.key));
        action->setCheckable(true);
        action->setToolTip(tr("Lets %1 fill the window, or puts it back").arg(qt(view.name)));
        connect(action, &QAction::toggled, this, &Stage::arrange);
    }
    description_->setObjectName("description");
    description_->setBackgroundRole(QPalette::Base);
    description_->setForegroundRole(QPalette::PlaceholderText);
    description_->setAutoFillBackground(true);
    QLabel* hint = plainLabel(tr("Drag a knot to draw the truth, or a bar to set the size of one degree."));
    for (QLabel* label : {description_, hint}) {
        label->setContentsMargins(12, label == hint ? 4 : 0, 12, 4);
        label->setAlignment(Qt::AlignHCenter);
    }

    auto* buttons = new QWidget;
    buttons->setLayout(corner_);
    corner_->setContentsMargins(0, 2, 6, 0);
    corner_->setSpacing(0);
    addCornerButton("plot.enlarge", enlarger("plot"));
    QWidget* plot = withOverlay(plot_, buttons, Qt::AlignTop | Qt::AlignRight);
    down_->addWidget(stackIn(new QWidget, {plot, description_}, plot));
    down_->addWidget(inspector_);
    down_->setSizes(usualHeights);
    down_->setCollapsible(1, false);

    auto* sketch = new SketchPad(document, "stage.sketch");
    sketch->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    QWidget* pad = withOverlay(sketch, actionButton("stage.shrink", enlarger("truth")), Qt::AlignTop | Qt::AlignRight);
    pad_ = stackIn(new QWidget, {pad, hint}, pad);
    hint->setWordWrap(false);  // A second line would move the knots under the hand.
    stackIn(this, {down_, pad_});
    pad_->hide();

    const auto offerPad = [this, &document] {
        const bool drawable = document.resolved().reads("truth");
        if (!drawable) enlarger("truth")->setChecked(false);
        enlarger("truth")->setEnabled(drawable);
    };
    connect(&document, &Document::changed, this, offerPad);
    offerPad();
}

QToolButton* Stage::addCornerButton(const QString& name, QAction* action) {
    QToolButton* button = actionButton(name, action);
    button->setAutoRaise(true);
    corner_->addWidget(button);
    return button;
}

QAction* Stage::enlarger(const std::string& view) const {
    return enlargers_->findChild<QAction*>("enlarge." + qt(view));
}

std::string Stage::large() const {
    const QList<QAction*> actions = enlargers_->actions();
    const auto checked = std::ranges::find_if(actions, &QAction::isChecked);
    return checked == actions.end() ? "" : (*checked)->data().toString().toStdString();
}

void Stage::enlarge(const std::string& view) {
    for (QAction* action : enlargers_->actions()) action->setChecked(action->isEnabled() && action->data() == qt(view));
}

void Stage::showInspector(bool on) {
    inspecting_ = on;
    if (!on) enlarger("inspector")->setChecked(false);
    arrange();
}

void Stage::conceal(bool on) {
    plot_->conceal(on);
    enlarger("inspector")->setEnabled(!on);
    if (!on) return;
    enlarge("");
    revealPlot();
    showInspector(false);
}

void Stage::revealPlot() {
    if (large() != "plot") enlarge("");
    if (down_->sizes().front() == 0) down_->setSizes(usualHeights);
}

void Stage::arrange() {
    const std::string view = large();
    for (QAction* action : enlargers_->actions()) action->setIcon(lineIcon(action->isChecked() ? "shrink" : "enlarge"));
    down_->widget(0)->setVisible(view != "inspector");
    inspector_->setVisible(view == "inspector" || (view.empty() && inspecting_));
    down_->setVisible(view != "truth");
    pad_->setVisible(view == "truth");
    emit largeChanged();
}

}  // namespace descent
