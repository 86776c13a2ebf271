#include "ui/controls/formula_box.hpp"

#include <QKeyEvent>
#include <QVBoxLayout>

#include "core/formula/formula.hpp"
#include "ui/controls/fields.hpp"
#include "ui/text.hpp"

namespace descent {

FormulaBox::FormulaBox(Document& document)
    : document_(document), editor_(new QPlainTextEdit), complaint_(plainLabel()) {
    const Setting& truth = setting_named("truth");
    describe(editor_, "truth", tr("Formula (f)"),
             qt(truth.help) + tr("\nFor example sin(2θ), u^3 - 3u, |x1 x2| or hermite(2, u)."));
    editor_->setTabChangesFocus(true);
    editor_->setUndoRedoEnabled(false);
    editor_->document()->setDocumentMargin(2);
    editor_->installEventFilter(this);
    complaint_->setObjectName("truth.error");
    complaint_->setForegroundRole(QPalette::BrightText);
    complaint_->hide();
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(editor_);
    connect(editor_, &QPlainTextEdit::textChanged, this, &FormulaBox::typed);
    connect(&document, &Document::replaced, this, [this] { known_.reset(); });
}

bool FormulaBox::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::FocusOut) document_.endGesture();
    if (event->type() != QEvent::KeyPress && event->type() != QEvent::ShortcutOverride) return false;
    const auto* key = static_cast<QKeyEvent*>(event);
    // Undo belongs to the whole study, so the editor must not claim its shortcut.
    if (event->type() == QEvent::ShortcutOverride)
        return key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo);
    if (key->key() != Qt::Key_Return && key->key() != Qt::Key_Enter) return false;
    document_.endGesture();
    return true;
}

bool FormulaBox::readable() {
    const QString text = editor_->toPlainText();
    // A sweep may make room for more coordinates than the cursor's d has.
    Overrides widest;
    for (const Sweep& sweep : document_.study().sweeps) {
        if (sweep.over == "d" && !text.contains("theta") && !text.contains(u'θ')) widest["d"] = sweep.grid().back();
    }
    const Resolved values = document_.study().resolved(document_.curve(), widest);
    if (!values.has_truth()) return false;  // An edit may still be waiting when data takes the formula's place.
    const TruthOptions truth = values.stated_truth();
    try {
        read_formula(text.toStdString(), truth.space, truth.given_as_g);
        editor_->setExtraSelections({});
        complaint_->hide();
        return true;
    } catch (const FormulaError& error) {
        const std::u32string characters = text.toStdU32String();
        const auto offset = [&](int position) {
            return static_cast<int>(QString::fromStdU32String(characters.substr(0, std::max(position, 0))).size());
        };
        QTextEdit::ExtraSelection mark{editor_->textCursor(), {}};
        mark.cursor.setPosition(offset(std::min<int>(error.position, static_cast<int>(characters.size()) - 1)));
        mark.cursor.setPosition(offset(error.position + error.length), QTextCursor::KeepAnchor);
        mark.format.setUnderlineStyle(QTextCharFormat::WaveUnderline);
        mark.format.setUnderlineColor(palette().color(QPalette::BrightText));
        mark.format.setBackground(QColor(213, 94, 0, 70));
        editor_->setExtraSelections({mark});
        complaint_->setText(tr("Character %1: %2").arg(error.position + 1).arg(qt(error.cause)));
        complaint_->show();
        return false;
    }
}

void FormulaBox::typed() {
    if (!readable()) return;
    known_ = editor_->toPlainText().toStdString();
    document_.set({{"truth", *known_}}, Document::Step::gesture);
}

void FormulaBox::refresh() {
    editor_->setFixedHeight(2 * editor_->fontMetrics().lineSpacing() + 10);
    const std::string formula = value_text(document_.value("truth"));
    if (std::exchange(known_, formula) != formula) {
        const QSignalBlocker quiet(editor_);
        editor_->setPlainText(qt(formula));
    }
    // Text that was wrong for another d or input law may have become right.
    const bool wasWrong = !complaint_->isHidden();
    if (readable() && wasWrong) QMetaObject::invokeMethod(this, &FormulaBox::typed, Qt::QueuedConnection);
}

}  // namespace descent
