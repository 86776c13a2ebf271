#include "ui/window/banner.hpp"

#include <QHBoxLayout>
#include <QPainter>

namespace descent {

Banner::Banner(const QString& name)
    : text_(namedLabel(name + ".text")),
      action_(smallButton(name + ".accept", tr("Accept"), tr("Does what this message suggests."))) {
    setObjectName(name);
    QToolButton* dismiss = smallButton(name + ".dismiss", tr("Dismiss"), tr("Hides this message."));
    lineUp(this, Qt::Horizontal, -1, {text_, action_, dismiss}, text_)->setContentsMargins(12, 4, 8, 4);
    for (QToolButton* button : {action_, dismiss}) {
        connect(button, &QToolButton::clicked, this, [this, button] {
            hide();
            if (const auto answer = button == action_ ? accept_ : decline_) answer();
        });
    }
    hide();
}

void Banner::warn(const QString& text) {
    tell(text);
    warns_ = true;
}

void Banner::offer(const QString& text, const QString& action, std::function<void()> accept,
                   std::function<void()> decline) {
    warns_ = false;
    text_->setText(text);
    action_->setText(action);
    action_->setVisible(!action.isEmpty());
    if (!action.isEmpty()) action_->setAccessibleName(action);
    accept_ = std::move(accept);
    decline_ = std::move(decline);
    show();
    update();
}

void Banner::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    QColor colour = palette().color(warns_ ? QPalette::BrightText : QPalette::Link);
    painter.fillRect(0, 0, 4, height(), colour);
    colour.setAlpha(36);
    painter.fillRect(rect(), colour);
}

}  // namespace descent
