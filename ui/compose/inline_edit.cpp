#include "ui/compose/inline_edit.hpp"

#include <QKeyEvent>
#include <QPointer>

#include "ui/controls/fields.hpp"

namespace descent {
namespace {

class InlineEdit : public Field {
public:
    explicit InlineEdit(const std::function<bool(const std::string&)>& commit)
        : Field([this, commit](const std::string& text) {
              refused_ = !commit(text);
              return !refused_;
          }) {
        connect(this, &QLineEdit::textEdited, this, [this] { refused_ = false; });
        connect(this, &QLineEdit::editingFinished, this, [this] {
            if (!refused_) dismiss();
        });
    }

    void dismiss() {
        blockSignals(true);
        setObjectName({});
        if (hasFocus()) parentWidget()->setFocus();
        hide();
        deleteLater();
    }

protected:
    bool event(QEvent* event) override {
        const bool isKey = event->type() == QEvent::ShortcutOverride || event->type() == QEvent::KeyPress;
        if (!isKey || static_cast<QKeyEvent*>(event)->key() != Qt::Key_Escape) return Field::event(event);
        event->accept();
        if (event->type() == QEvent::KeyPress) dismiss();
        return true;
    }

    void keyPressEvent(QKeyEvent* event) override {
        Field::keyPressEvent(event);
        event->accept();  // Otherwise the arrow keys would also move the plot's cursor.
    }

    void focusOutEvent(QFocusEvent* event) override {
        Field::focusOutEvent(event);
        if (!refused_ && event->reason() != Qt::PopupFocusReason && event->reason() != Qt::ActiveWindowFocusReason)
            dismiss();
    }

private:
    bool refused_ = false;
};

QPointer<InlineEdit> openEdit;

}  // namespace

void closeInlineEdit() {
    if (openEdit) openEdit->dismiss();
}

void editInline(QWidget* over, const QRect& words, const std::string& text, const QString& hint,
                const std::function<bool(const std::string&)>& commit) {
    closeInlineEdit();
    InlineEdit* edit = openEdit = new InlineEdit(commit);
    edit->setParent(over);
    describe(edit, "inline", hint, QObject::tr("Press Enter to apply the text, or Escape to cancel."));
    edit->setPlaceholderText(hint);
    edit->setAutoFillBackground(true);
    edit->showValue(text);
    const int letters = edit->fontMetrics().horizontalAdvance(edit->text().isEmpty() ? hint : edit->text());
    QRect box(0, 0, std::min(over->width(), std::max(letters + 60, 280)), edit->sizeHint().height());
    box.moveCenter(words.center());
    box.moveTo(std::clamp(box.x(), 0, over->width() - box.width()),
               std::max(0, std::min(box.y(), over->height() - box.height())));
    edit->setGeometry(box);
    edit->show();
    edit->setFocus();
    edit->selectAll();
}

}  // namespace descent
