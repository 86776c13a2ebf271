#include "ui/controls/choice_popup.hpp"

#include <QCoreApplication>
#include <QKeyEvent>
#include <QScreen>
#include <algorithm>

#include "ui/controls/fields.hpp"
#include "ui/text.hpp"

namespace descent {
namespace {

constexpr int keyRole = Qt::UserRole;
constexpr int explanationRole = Qt::UserRole + 1;

}  // namespace

void ChoicePopup::openAt(QWidget* control, std::vector<Choice> choices, std::vector<std::string> ticked,
                         Chosen chosen) {
    auto* popup = new ChoicePopup(control, std::move(choices), std::move(ticked), std::move(chosen));
    popup->place();
    popup->show();
    popup->search_->setFocus();
}

ChoicePopup::ChoicePopup(QWidget* control, std::vector<Choice> choices, std::vector<std::string> ticked, Chosen chosen)
    : QFrame(control, Qt::Popup),
      choices_(std::move(choices)),
      ticked_(std::move(ticked)),
      chosen_(std::move(chosen)),
      help_(namedLabel("choices.help", QPalette::PlaceholderText)) {
    setAttribute(Qt::WA_DeleteOnClose);
    setAttribute(Qt::WA_NoMouseReplay);  // A click on the control would otherwise close the list and open it again.
    setFrameShape(StyledPanel);
    search_->setObjectName("choices.search");
    search_->setAccessibleName(tr("Search"));
    search_->setPlaceholderText(tr("Search"));
    search_->installEventFilter(this);
    list_->setObjectName("choices.list");
    list_->setAccessibleName(control->accessibleName());
    list_->setFocusPolicy(Qt::NoFocus);
    list_->setMouseTracking(true);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    help_->setAlignment(Qt::AlignTop);
    help_->setFixedHeight(3 * fontMetrics().lineSpacing() + 2);
    lineUp(this, Qt::Vertical, 4, {search_, list_, help_}, list_)->setContentsMargins(5, 5, 5, 5);
    connect(search_, &QLineEdit::textChanged, this, &ChoicePopup::fill);
    connect(list_, &QListWidget::itemClicked, this, &ChoicePopup::pick);
    connect(list_, &QListWidget::currentItemChanged, this, &ChoicePopup::explain);
    connect(list_, &QListWidget::itemEntered, this, [this](QListWidgetItem* item) {
        item->flags().testFlag(Qt::ItemIsEnabled) ? list_->setCurrentItem(item) : explain(item);
    });
    fill();
}

void ChoicePopup::addEntry(const Choice& choice) {
    const bool ticked = std::ranges::count(ticked_, choice.key) > 0;
    auto* item = new QListWidgetItem("   " + qt(choice.name) + (ticked ? "  ✓" : ""), list_);
    item->setData(keyRole, qt(choice.key));
    item->setData(explanationRole, qt(choice.why_not.empty() ? choice.help : choice.why_not));
    if (!choice.why_not.empty()) return item->setFlags(Qt::NoItemFlags);
    if (list_->currentItem() == nullptr || (ticked && search_->text().isEmpty())) list_->setCurrentItem(item);
}

void ChoicePopup::fill() {
    const QStringList words = search_->text().split(' ', Qt::SkipEmptyParts);
    const auto hasWords = [&](const std::string& text) {
        return std::ranges::all_of(words,
                                   [&](const QString& word) { return qt(text).contains(word, Qt::CaseInsensitive); });
    };
    // Help texts are searched only if no name matches, since a short word is in many of them.
    const auto nameMatches = [&](const Choice& choice) { return hasWords(choice.name + " " + choice.key); };
    const bool byName = std::ranges::any_of(choices_, nameMatches);
    list_->clear();
    std::string heading;
    for (const bool applies : {true, false}) {
        for (const Choice& choice : choices_) {
            if (choice.why_not.empty() != applies || (!applies && words.isEmpty()) ||
                !(byName ? nameMatches(choice) : hasWords(choice.help + " " + choice.group)))
                continue;
            const std::string group = applies ? choice.group : tr("Does not apply here").toStdString();
            if (std::exchange(heading, group) != group) {
                auto* item = new QListWidgetItem(qt(group), list_);
                QFont bold = font();
                bold.setBold(true);
                item->setFont(bold);
                item->setForeground(palette().link());
                item->setFlags(Qt::NoItemFlags);
            }
            addEntry(choice);
        }
    }
    if (list_->currentItem() == nullptr) explain(list_->item(list_->count() - 1));
}

void ChoicePopup::explain(const QListWidgetItem* item) {
    help_->setText(item != nullptr ? item->data(explanationRole).toString() : tr("Nothing matches your search."));
}

void ChoicePopup::place() {
    const QWidget* control = parentWidget();
    const QRect room = control->screen()->availableGeometry();
    const int around = search_->sizeHint().height() + help_->height() + 28;
    const QSize wanted(std::max(control->width(), 27 * fontMetrics().height()),
                       around + list_->count() * list_->sizeHintForRow(0));
    QRect box(control->mapToGlobal(QPoint(0, control->height())), wanted.boundedTo(room.size() * 0.9));
    box.moveRight(std::min(box.right(), room.right()));
    box.moveBottom(std::min(box.bottom(), room.bottom()));
    setGeometry(box);
}

void ChoicePopup::pick(const QListWidgetItem* item) {
    if (item == nullptr || !item->flags().testFlag(Qt::ItemIsEnabled)) return;
    const std::string key = item->data(keyRole).toString().toStdString();
    close();
    chosen_(key);
}

// The search box keeps the focus, and passes on the keys that move in the list.
bool ChoicePopup::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() != QEvent::KeyPress) return false;
    const int key = static_cast<QKeyEvent*>(event)->key();
    if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        pick(list_->currentItem());
        return true;
    }
    const bool moves = key == Qt::Key_Up || key == Qt::Key_Down || key == Qt::Key_PageUp || key == Qt::Key_PageDown;
    if (moves) QCoreApplication::sendEvent(list_, event);
    return moves;
}

}  // namespace descent
