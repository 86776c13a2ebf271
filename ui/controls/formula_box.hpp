// The text box for the truth's formula. It underlines errors while the user types, and applies only valid formulas.
#pragma once

#include <QLabel>
#include <QPlainTextEdit>

#include "ui/controls/fields.hpp"
#include "ui/document/document.hpp"

namespace descent {

class FormulaBox : public QPlainTextEdit {
public:
    explicit FormulaBox(Document& document);
    void refresh();
    /// The label with the error message. The owner places it where its appearing does not shift other controls.
    [[nodiscard]] QLabel* errorLabel() const { return error_; }

protected:
    bool event(QEvent* event) override;

private:
    /// Returns whether the text is a valid formula. If it is not, this underlines the error and shows its message.
    bool checkText();
    void applyText();

    Document& document_;
    QLabel* error_ = namedLabel("truth.error", QPalette::BrightText);
    /// The document's formula as this box last saw it. The text is overwritten only when the document's differs, so
    /// that a half-typed formula survives a refresh.
    std::optional<std::string> lastFormula_;
};

}  // namespace descent
