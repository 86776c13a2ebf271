#include "ui/controls/truth_panel.hpp"

#include <QStandardItemModel>
#include <QVBoxLayout>

#include "core/base/errors.hpp"
#include "core/formula/formula.hpp"
#include "core/plot/figure/axes.hpp"
#include "core/theory/verdict.hpp"
#include "ui/document/catalogue.hpp"
#include "ui/text.hpp"

namespace descent {

TruthPanel::TruthPanel(Document& document, QAction* enlarge)
    : document_(document),
      gallery_(new ChoiceBox({}, [this](const std::string& index) { choose(truths_[std::stoul(index)]); })),
      formula_(new FormulaBox(document)),
      verdict_(plainLabel()) {
    QToolButton* corner = actionButton("truth.enlarge", enlarge);
    corner->setAutoRaise(true);
    sketch_ = withOverlay(new SketchPad(document, "sketch"), corner, Qt::AlignTop | Qt::AlignRight);
    auto* words = new QWidget;
    auto* lines = new QVBoxLayout(words);
    lines->setContentsMargins({});
    lines->setSpacing(2);
    lines->addWidget(formula_->complaint());
    lines->addWidget(verdict_, 1);
    remarks_ = scrolling(words);
    setObjectName("truth.row");
    describe(gallery_, "gallery", tr("Named truths"),
             tr("Named ground truths. Choosing one also sets the inputs that it is meant for."));
    gallery_->setPlaceholderText(tr("Your own formula"));
    fillGallery();
    verdict_->setObjectName("verdict");
    verdict_->setAlignment(Qt::AlignTop);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(3);
    for (QWidget* widget : std::initializer_list<QWidget*>{gallery_, formula_, sketch_, remarks_})
        column->addWidget(widget);
}

void TruthPanel::choose(Overrides truth) {
    // It needs a coordinate for each one that it names.
    if (!truth.contains("d")) {
        const TruthOptions options = Resolved({&truth}).stated_truth();
        const Formula formula = read_formula(options.formula, {options.space.law, 100}, options.given_as_g);
        const double least = formula.sums.empty() && !formula.coordinates.empty() ? formula.coordinates.back() + 1 : 1;
        if (document_.resolved().number("d") < least) truth["d"] = least;
    }
    document_.set(truth);
}

void TruthPanel::fillGallery() {
    auto* items = qobject_cast<QStandardItemModel*>(gallery_->model());
    for (const auto& [group, truths] : gallery()) {
        gallery_->addItem(qt(group));
        items->item(gallery_->count() - 1)->setEnabled(false);
        for (const NamedTruth& truth : truths) {
            gallery_->addItem(qt(truth.name), QString::number(truths_.size()));
            truths_.push_back(truth.settings);
        }
    }
}

void TruthPanel::refresh() {
    formula_->refresh();
    const Resolved resolved = document_.resolved();
    const auto named =
        std::ranges::find_if(truths_, [&](const Overrides& truth) { return truth.at("truth") == resolved["truth"]; });
    gallery_->showKey(std::to_string(named - truths_.begin()));
    // A steady height, or the sliders below would move under the hand that drags them.
    remarks_->setFixedHeight(4 * fontMetrics().lineSpacing() + 2);

    const bool read = resolved.reads("truth");
    sketch_->setVisible(read);
    for (QWidget* widget : std::initializer_list<QWidget*>{gallery_, formula_})
        widget->setEnabled(read || document_.study().depends_on("truth"));
    if (std::exchange(judged_, resolved) == resolved) return;
    chore_.start([this, resolved, read](const std::stop_token& stop, const Chore::Deliver& deliver) {
        std::string text;
        try {
            const Problem problem = resolved.stated_problem();
            text = (read ? "Predicting " + problem.task->baseline() + " has error " +
                               short_number(problem.task->null_risk()) + ". "
                         : "") +
                   verdict(resolved, stop);
        } catch (const std::runtime_error&) {
            text = "No verdict while the truth cannot be evaluated.";
        }
        deliver([this, text] { verdict_->setText(qt(text)); });
    });
}

}  // namespace descent
