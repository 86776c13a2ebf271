#include "ui/controls/fields.hpp"

#include <QAction>
#include <QGridLayout>
#include <QKeyEvent>
#include <QListWidget>

#include "core/base/errors.hpp"
#include "core/base/text/spelling.hpp"
#include "core/base/text/value.hpp"
#include "ui/controls/choice_popup.hpp"
#include "ui/text.hpp"

namespace descent {

void describe(QWidget* widget, const QString& objectName, const QString& name, const QString& help) {
    widget->setObjectName(objectName);
    widget->setAccessibleName(name);
    widget->setAccessibleDescription(help);
    widget->setToolTip("<p><b>" + name.toHtmlEscaped() + "</b></p>" + asRichText(help));
}

void addDescribed(QFormLayout& form, QWidget* widget, const QString& objectName, const QString& name,
                  const QString& help) {
    describe(widget, objectName, name, help);
    form.addRow(name, widget);
}

bool isUndoOrRedo(const QKeyEvent& key) {
    return key.matches(QKeySequence::Undo) || key.matches(QKeySequence::Redo);
}

void setItemCount(QListWidget& list, int count) {
    while (list.count() > count) delete list.takeItem(count);
    while (list.count() < count) list.addItem(new QListWidgetItem);
}

Field::Field(std::function<bool(const std::string&)> commit, int characters) : characters_(characters) {
    if (characters > 0) {
        setAlignment(Qt::AlignRight);
        setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    }
    connect(this, &QLineEdit::editingFinished, this, [this, commit = std::move(commit)] {
        const bool accepted = text() == value_ || commit(text().toStdString());
        markRefused(!accepted);
        if (accepted && text() != value_) setText(value_);
    });
}

void Field::markRefused(bool refused) {
    QPalette colours;
    if (refused) colours.setColor(QPalette::Base, QColor(213, 94, 0, 80));
    setPalette(colours);
}

void Field::showValue(const std::string& text) {
    if (std::exchange(value_, qt(text)) == value_ && (hasFocus() || this->text() == value_)) return;
    setText(value_);
    if (!hasFocus()) setCursorPosition(0);
    markRefused(false);
}

QSize Field::sizeHint() const {
    const QSize natural = QLineEdit::sizeHint();
    return characters_ > 0 ? QSize(fontMetrics().horizontalAdvance('0') * characters_ + 12, natural.height()) : natural;
}

// A QLineEdit takes the shortcut for Undo, and on X11 also Ctrl+E and Ctrl+D. The focus stays in the box after every
// edit, so these keys are passed on to the window's menus. Undo and Redo stay with the box while its text is
// uncommitted.
bool Field::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride) {
        const auto* key = static_cast<QKeyEvent*>(event);
        const bool command =
            key->modifiers() == Qt::ControlModifier && (key->key() == Qt::Key_E || key->key() == Qt::Key_D);
        if (command || (isUndoOrRedo(*key) && text() == value_)) {
            event->ignore();
            return false;
        }
    }
    return QLineEdit::event(event);
}

void Field::keyPressEvent(QKeyEvent* event) {
    if (stepped && (event->key() == Qt::Key_Up || event->key() == Qt::Key_Down))
        return stepped(event->key() == Qt::Key_Up ? 1 : -1);
    if (text() != value_ && event->key() == Qt::Key_Escape) {
        setText(value_);
        return markRefused(false);
    }
    QLineEdit::keyPressEvent(event);
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) event->accept();
}

double numberFrom(const std::string& text, const std::string& what) {
    if (const auto number = read_number(text)) return *number;
    throw InputError(what + " must be a number such as 0.5 or 1e5, not " + in_quotes(text));
}

int wholeFrom(const std::string& text, const std::string& what) {
    const double number = numberFrom(text, what);
    if (number != std::floor(number)) throw InputError(what + " must be a whole number, not " + in_quotes(text));
    return static_cast<int>(std::clamp(number, -2e9, 2e9));
}

ChoiceBox::ChoiceBox(const std::vector<Choice>& choices, const std::function<void(const std::string&)>& chosen)
    : chosen_(chosen) {
    setChoices(choices);
    setFocusPolicy(Qt::StrongFocus);
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setMinimumContentsLength(6);
    setMaxVisibleItems(25);
    connect(this, &QComboBox::activated, this, [this] { chosen_(currentData().toString().toStdString()); });
}

void ChoiceBox::setChoices(const std::vector<Choice>& choices) {
    if (std::exchange(choices_, choices) == choices) return;
    clear();
    for (const Choice& choice : choices) {
        addItem(qt(choice.name), qt(choice.key));
        if (!choice.help.empty()) setItemData(count() - 1, asRichText(qt(choice.help)), Qt::ToolTipRole);
    }
}

void ChoiceBox::showKey(const std::string& key) {
    setCurrentIndex(findData(qt(key)));
}

void ChoiceBox::wheelEvent(QWheelEvent* event) {
    hasFocus() && !offered_ ? QComboBox::wheelEvent(event) : event->ignore();
}

void ChoiceBox::showPopup() {
    if (!offered_) return QComboBox::showPopup();
    std::vector<std::string> present;
    if (currentIndex() >= 0) present.push_back(currentData().toString().toStdString());
    ChoicePopup::openAt(this, offered_(), present, chosen_);
}

// QComboBox would step and search among its own entries, and not among those that a long list offers.
void ChoiceBox::keyPressEvent(QKeyEvent* event) {
    if (!offered_) return QComboBox::keyPressEvent(event);
    if (event->key() == Qt::Key_Space || event->key() == Qt::Key_F4 ||
        (event->key() == Qt::Key_Down && event->modifiers() == Qt::AltModifier))
        return showPopup();
    if (event->key() != Qt::Key_Up && event->key() != Qt::Key_Down) return event->ignore();
    std::vector<Choice> usable = offered_();
    std::erase_if(usable, [](const Choice& choice) { return !choice.why_not.empty(); });
    const auto here = std::ranges::find(usable, currentData().toString().toStdString(), &Choice::key);
    const auto next = here == usable.end() ? 0 : here - usable.begin() + (event->key() == Qt::Key_Down ? 1 : -1);
    if (next >= 0 && next < std::ssize(usable)) chosen_(usable[next].key);
}

QLabel* plainLabel(const QString& text, QPalette::ColorRole colour) {
    auto* label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    label->setMinimumWidth(1);
    label->setForegroundRole(colour);
    return label;
}

QLabel* namedLabel(const QString& objectName, QPalette::ColorRole colour) {
    QLabel* label = plainLabel({}, colour);
    label->setObjectName(objectName);
    return label;
}

QLabel* heading(const QString& text) {
    QLabel* label = plainLabel(text, QPalette::Link);
    QFont bold;
    bold.setBold(true);
    label->setFont(bold);
    return label;
}

QScrollArea* scrolling(QWidget* content) {
    auto* area = new QScrollArea;
    area->setWidget(content);
    area->setWidgetResizable(true);
    area->setFrameShape(QFrame::NoFrame);
    area->setFocusPolicy(Qt::NoFocus);
    return area;
}

QToolButton* actionButton(const QString& objectName, QAction* action) {
    QToolButton* button = smallButton(objectName, action->iconText(), action->toolTip());
    button->setDefaultAction(action);
    return button;
}

QWidget* withWidgetOnTop(QWidget* below, QWidget* above, Qt::Alignment where) {
    auto* holder = new QWidget;
    auto* cell = new QGridLayout(holder);
    cell->setContentsMargins({});
    cell->addWidget(below, 0, 0);
    cell->addWidget(above, 0, 0, where);
    return holder;
}

QToolButton* smallButton(const QString& objectName, const QString& text, const QString& help,
                         const std::function<void()>& clicked) {
    auto* button = new QToolButton;
    button->setText(text);
    button->setFocusPolicy(Qt::TabFocus);
    describe(button, objectName, text, help);
    if (clicked) QObject::connect(button, &QToolButton::clicked, button, clicked);
    return button;
}

QToolButton* moreButton(const QString& objectName, const QString& help) {
    QToolButton* more = smallButton(objectName, QObject::tr("More"), help);
    more->setCheckable(true);
    more->setAutoRaise(true);
    more->setForegroundRole(QPalette::PlaceholderText);
    return more;
}

QBoxLayout* lineUp(QWidget* parent, Qt::Orientation way, int spacing, const QWidgetList& widgets, QWidget* stretched) {
    auto* layout = new QBoxLayout(way == Qt::Horizontal ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom, parent);
    layout->setContentsMargins({});
    layout->setSpacing(spacing);
    for (QWidget* widget : widgets) layout->addWidget(widget, widget == stretched ? 1 : 0);
    return layout;
}

QWidget* stackIn(QWidget* holder, const QWidgetList& widgets, QWidget* stretched) {
    lineUp(holder, Qt::Vertical, 0, widgets, stretched);
    return holder;
}

QLayout* rowOf(const QWidgetList& widgets) {
    return lineUp(nullptr, Qt::Horizontal, 6, widgets);
}

QLayout* buttonRow(const QWidgetList& buttons) {
    for (QWidget* button : buttons) button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    return lineUp(nullptr, Qt::Horizontal, 3, buttons);
}

}  // namespace descent
