#include "ui/controls/formula_box.hpp"

#include <QKeyEvent>

#include "core/views/controls/setting_controls.hpp"
#include "ui/text.hpp"

namespace descent {

FormulaBox::FormulaBox(Document& document) : document_(document) {
    describe(this, "truth", tr("Formula (f)"),
             qt(setting_named("truth").help) + tr("\nFor example sin(2θ), u^3 - 3u, |x1 x2| or hermite(2, u)."));
    setTabChangesFocus(true);
    setUndoRedoEnabled(false);
    QPlainTextEdit::document()->setDocumentMargin(2);
    error_->hide();
    connect(this, &QPlainTextEdit::textChanged, this, &FormulaBox::applyText);
    connect(&document, &Document::replaced, this, [this] { lastFormula_.reset(); });
}

bool FormulaBox::event(QEvent* event) {
    const auto* key = dynamic_cast<QKeyEvent*>(event);
    const bool enter =
        event->type() == QEvent::KeyPress && (key->key() == Qt::Key_Return || key->key() == Qt::Key_Enter);
    // Undo belongs to the whole study, so this box must not take its shortcut.
    const bool history = event->type() == QEvent::ShortcutOverride && isUndoOrRedo(*key);
    if (enter || event->type() == QEvent::FocusOut) document_.endGesture();
    return enter || history || QPlainTextEdit::event(event);
}

bool FormulaBox::checkText() {
    const auto error = formula_error(document_.study(), document_.curve(), toPlainText().toStdString());
    error_->setVisible(error.has_value());
    if (!error) {
        setExtraSelections({});
        return true;
    }
    // The error counts Unicode characters, and the cursor counts UTF-16 units.
    const std::u32string characters = toPlainText().toStdU32String();
    const auto offset = [&](int position) {
        return static_cast<int>(QString::fromStdU32String(characters.substr(0, std::max(position, 0))).size());
    };
    QTextEdit::ExtraSelection mark{textCursor(), {}};
    mark.cursor.setPosition(offset(std::min<int>(error->position, static_cast<int>(characters.size()) - 1)));
    mark.cursor.setPosition(offset(error->position + error->length), QTextCursor::KeepAnchor);
    mark.format.setUnderlineStyle(QTextCharFormat::WaveUnderline);
    mark.format.setUnderlineColor(palette().color(QPalette::BrightText));
    mark.format.setBackground(QColor(213, 94, 0, 70));
    setExtraSelections({mark});
    error_->setText(tr("Character %1: %2").arg(error->position + 1).arg(qt(error->cause)));
    return false;
}

void FormulaBox::applyText() {
    // A queued call may arrive after the study has switched to a task without a truth.
    if (!document_.resolved().has_truth() || !checkText()) return;
    lastFormula_ = toPlainText().toStdString();
    document_.set({{"truth", *lastFormula_}}, Document::Step::gesture);
}

void FormulaBox::refresh() {
    setFixedHeight(2 * fontMetrics().lineSpacing() + 10);
    const std::string formula = value_text(document_.value("truth"));
    if (std::exchange(lastFormula_, formula) != formula) {
        const QSignalBlocker quiet(this);
        setPlainText(qt(formula));
    }
    // Text that was wrong for another d or input law may have become valid, and is then applied.
    const bool wasWrong = !error_->isHidden();
    if (checkText() && wasWrong) QMetaObject::invokeMethod(this, &FormulaBox::applyText, Qt::QueuedConnection);
}

}  // namespace descent
