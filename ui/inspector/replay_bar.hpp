// The inspector's slider over the steps of training, with a button that plays them.
#pragma once

#include <QSlider>
#include <QTimer>
#include <functional>

#include "ui/controls/fields.hpp"

namespace descent {

/// It is hidden while there are no frames to replay.
class ReplayBar : public QWidget {
    Q_OBJECT
public:
    /// While `framesArriving` returns true, a replay waits at the last frame instead of ending there.
    explicit ReplayBar(std::function<bool()> framesArriving);

    /// Sets the speed, as a multiple of the usual speed.
    void setSpeed(double speed);
    /// If the slider was hidden or at the last frame, it moves to the new last frame. This does not emit frameChanged.
    void setFrameCount(int count);
    [[nodiscard]] int frame() const { return slider_->value(); }
    void stop() { button_->setChecked(false); }

signals:
    void frameChanged();

private:
    [[nodiscard]] bool atEnd() const { return slider_->value() == slider_->maximum(); }

    std::function<bool()> framesArriving_;
    QSlider* slider_ = new QSlider(Qt::Horizontal);
    QToolButton* button_ = smallButton("inspector.replay", tr("Replay"), tr("Plays the training from its start."));
    QTimer timer_;
};

}  // namespace descent
