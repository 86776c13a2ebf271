// The formula's text box, which points at a fault as it is typed and passes on only what can be read.
#pragma once

#include <QLabel>
#include <QPlainTextEdit>

#include "ui/document/document.hpp"

namespace descent {

class FormulaBox : public QWidget {
public:
    explicit FormulaBox(Document& document);
    void refresh();
    /// For the owner to place where it moves no control.
    [[nodiscard]] QLabel* complaint() const { return complaint_; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// Underlines the fault, if there is one.
    bool readable();
    void typed();

    Document& document_;
    QPlainTextEdit* editor_;
    QLabel* complaint_;
    std::optional<std::string> known_;
};

}  // namespace descent
