#include "ui/controls/truth_panel.hpp"

#include <QStandardItemModel>
#include <QVBoxLayout>

#include "core/errors.hpp"
#include "core/figure/axes.hpp"
#include "core/theory/verdict.hpp"
#include "ui/document/catalogue.hpp"
#include "ui/text.hpp"

namespace descent {

TruthPanel::TruthPanel(Document& document)
    : document_(document),
      gallery_(new ChoiceBox({}, [this](const std::string& index) { document_.set(truths_[std::stoul(index)]); })),
      formula_(new FormulaBox(document)),
      sketch_(new SketchPad(document)),
      verdict_(plainLabel()) {
    setObjectName("truth.row");
    describe(gallery_, "gallery", tr("Gallery"),
             tr("Named ground truths. Choosing one also sets the inputs that it is meant for."));
    gallery_->setPlaceholderText(tr("Your own formula"));
    fillGallery();
    verdict_->setObjectName("verdict");
    verdict_->setAlignment(Qt::AlignTop);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(3);
    for (QWidget* widget : std::initializer_list<QWidget*>{gallery_, formula_, sketch_, verdict_})
        column->addWidget(widget);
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
    const Resolved resolved = document_.study().resolved(document_.curve());
    const auto named =
        std::ranges::find_if(truths_, [&](const Overrides& truth) { return truth.at("truth") == resolved["truth"]; });
    gallery_->showKey(std::to_string(named - truths_.begin()));
    // A steady height, or the sliders below would move under the hand that drags them.
    verdict_->setMinimumHeight(3 * fontMetrics().lineSpacing());

    const bool read = resolved.reads("truth");
    sketch_->setVisible(read);
    for (QWidget* widget : std::initializer_list<QWidget*>{gallery_, formula_})
        widget->setEnabled(read || document_.study().depends_on("truth"));
    if (!read) {
        chore_.cancel();
        judged_.reset();
        return verdict_->setText(
            tr("This curve ignores the formula. It learns a pseudo truth, which is made of its own neurons."));
    }
    const std::pair wanted(resolved.stated_truth(), resolved.learner().bias);
    if (std::exchange(judged_, wanted) == wanted) return;
    chore_.start(
        [this, truth = wanted.first, bias = wanted.second](const std::stop_token& stop, const Chore::Deliver& deliver) {
            std::string text;
            try {
                deliver([this, sketch = TruthSketch::of(truth), bias] {
                    sketch_->showSketch(sketch, relu_ntk(bias).zero_modes(sketch.space));
                });
                const auto spectrum = spectrum_of(truth, stop);
                text = "Null risk " + short_number(spectrum->null_risk) + ". " + verdict(truth.space, *spectrum, bias);
            } catch (const std::runtime_error&) {
                text = "No verdict while the truth cannot be evaluated.";
            }
            deliver([this, text] { verdict_->setText(qt(text)); });
        });
}

}  // namespace descent
