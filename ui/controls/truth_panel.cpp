#include "ui/controls/truth_panel.hpp"

#include <QStandardItemModel>

#include "core/views/controls/setting_controls.hpp"
#include "core/views/controls/truth_pad.hpp"
#include "ui/document/catalogue.hpp"
#include "ui/text.hpp"

namespace descent {

TruthPanel::TruthPanel(Document& document, QAction* enlarge) : document_(document), formula_(new FormulaBox(document)) {
    gallery_ = new ChoiceBox({}, [this](const std::string& index) {
        document_.set(with_enough_coordinates(truths_[std::stoul(index)], document_.resolved().number("d")));
    });
    QToolButton* corner = actionButton("truth.enlarge", enlarge);
    corner->setAutoRaise(true);
    sketch_ = withWidgetOnTop(new SketchPad(document, "sketch"), corner, Qt::AlignTop | Qt::AlignRight);
    auto* words = new QWidget;
    lineUp(words, Qt::Vertical, 2, {formula_->errorLabel(), verdict_}, verdict_);
    remarks_ = scrolling(words);
    setObjectName("truth.row");
    describe(gallery_, "gallery", tr("Named truths"),
             tr("Ready-made functions to learn. Choosing one also sets the input distribution that it is meant for."));
    gallery_->setPlaceholderText(tr("Your own formula"));
    std::vector<Choice> choices;
    for (const auto& [group, truths] : namedTruths()) {
        for (const NamedTruth& truth : truths) {
            choices.push_back(
                {std::to_string(truths_.size()), truth.name, value_text(truth.settings.at("truth")), group});
            truths_.push_back(truth.settings);
        }
    }
    gallery_->setChoices(choices);
    gallery_->makeSearchable([choices] { return choices; });
    verdict_->setAlignment(Qt::AlignTop);
    lineUp(this, Qt::Vertical, 3, {gallery_, formula_, sketch_, remarks_});
}

void TruthPanel::refresh() {
    const Resolved resolved = document_.resolved();
    if (!resolved.has_truth()) return;
    formula_->refresh();
    const auto named =
        std::ranges::find_if(truths_, [&](const Overrides& truth) { return truth.at("truth") == resolved["truth"]; });
    gallery_->showKey(std::to_string(named - truths_.begin()));
    // The height is fixed, so that a longer verdict does not shift a slider below while the user drags it.
    remarks_->setFixedHeight(4 * fontMetrics().lineSpacing() + 2);

    // A model that brings a truth of its own does not use the formula.
    const bool read = resolved.reads("truth");
    sketch_->setVisible(read);
    for (QWidget* widget : QWidgetList{gallery_, formula_})
        widget->setEnabled(read || document_.study().depends_on("truth"));
    if (std::exchange(verdictFor_, resolved) == resolved) return;
    verdictTask_.start([this, resolved](const std::stop_token& stop, const BackgroundTask::Deliver& deliver) {
        deliver([this, text = remarks_on_truth(resolved, stop)] { verdict_->setText(qt(text)); });
    });
}

}  // namespace descent
