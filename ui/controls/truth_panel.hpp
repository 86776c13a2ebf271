// The ground truth: gallery, formula, sketch, and the verdict on whether it can be learned.
#pragma once

#include <QScrollArea>
#include "ui/controls/fields.hpp"
#include "ui/controls/formula_box.hpp"
#include "ui/controls/sketch_pad.hpp"
#include "ui/document/chore.hpp"

namespace descent {

class TruthPanel : public QWidget {
public:
    TruthPanel(Document& document, QAction* enlarge);
    void refresh();

private:
    void choose(Overrides truth);
    void fillGallery();

    Document& document_;
    ChoiceBox* gallery_;
    FormulaBox* formula_;
    QWidget* sketch_;
    QLabel* verdict_;
    QScrollArea* remarks_ = nullptr;
    std::vector<Overrides> truths_;
    std::optional<Resolved> judged_;
    Chore chore_;
};

}  // namespace descent
