// The ground truth: gallery, formula, sketch, and the verdict on whether it can be learned.
#pragma once

#include "ui/controls/fields.hpp"
#include "ui/controls/formula_box.hpp"
#include "ui/controls/sketch_pad.hpp"
#include "ui/document/chore.hpp"

namespace descent {

class TruthPanel : public QWidget {
public:
    explicit TruthPanel(Document& document);
    void refresh();

private:
    void fillGallery();

    Document& document_;
    ChoiceBox* gallery_;
    FormulaBox* formula_;
    SketchPad* sketch_;
    QLabel* verdict_;
    std::vector<Overrides> truths_;
    std::optional<Resolved> judged_;
    std::optional<std::pair<TruthOptions, ZeroModes>> sketched_;
    Chore chore_;
};

}  // namespace descent
