// The ground truth: a list of named truths, the formula, its sketch, and the verdict on whether it can be learned.
#pragma once

#include <QScrollArea>

#include "ui/controls/fields.hpp"
#include "ui/controls/formula_box.hpp"
#include "ui/controls/sketch_pad.hpp"
#include "ui/document/background_task.hpp"

namespace descent {

class TruthPanel : public QWidget {
public:
    TruthPanel(Document& document, QAction* enlarge);
    /// Does nothing if the selected curve's task has no truth.
    void refresh();

private:
    Document& document_;
    ChoiceBox* gallery_;
    FormulaBox* formula_;
    QWidget* sketch_;
    QLabel* verdict_ = namedLabel("verdict");
    QScrollArea* remarks_ = nullptr;      ///< Holds the formula's error message and the verdict.
    std::vector<Overrides> truths_;       ///< The settings of each named truth. The list's keys are indices into it.
    std::optional<Resolved> verdictFor_;  ///< The settings for which the verdict was last started.
    BackgroundTask verdictTask_;
};

}  // namespace descent
