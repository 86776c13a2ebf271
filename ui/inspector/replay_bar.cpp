#include "ui/inspector/replay_bar.hpp"

#include <algorithm>

namespace descent {

ReplayBar::ReplayBar(std::function<bool()> framesArriving) : framesArriving_(std::move(framesArriving)) {
    describe(slider_, "inspector.step", tr("Step (T)"), tr("Drag to see the fit at an earlier step of training."));
    button_->setCheckable(true);
    lineUp(this, Qt::Horizontal, -1, {button_, slider_}, slider_)->setContentsMargins(6, 2, 6, 2);
    hide();
    setSpeed(1);
    timer_.setTimerType(Qt::PreciseTimer);
    connect(slider_, &QSlider::valueChanged, this, &ReplayBar::frameChanged);
    connect(slider_, &QSlider::sliderPressed, this, &ReplayBar::stop);
    connect(button_, &QToolButton::toggled, this, [this](bool on) {
        if (on && atEnd()) slider_->setValue(0);
        on ? timer_.start() : timer_.stop();
        button_->setMinimumWidth(button_->width());
        button_->setText(on ? tr("Stop") : tr("Replay"));
    });
    connect(&timer_, &QTimer::timeout, this, [this] {
        slider_->setValue(slider_->value() + 1);
        if (atEnd() && !framesArriving_()) stop();
    });
}

void ReplayBar::setSpeed(double speed) {
    timer_.setInterval(qRound(33 / speed));
}

void ReplayBar::setFrameCount(int count) {
    const QSignalBlocker quiet(slider_);
    const bool following = atEnd() || isHidden();
    slider_->setMaximum(std::max(0, count - 1));
    if (following) slider_->setValue(slider_->maximum());
    setVisible(count > 0);
}

}  // namespace descent
