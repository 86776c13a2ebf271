// A message above the plot, with at most one action to offer. It does not block the window.
#pragma once

#include <QFrame>

#include "ui/controls/fields.hpp"

namespace descent {

class Banner : public QFrame {
public:
    explicit Banner(const QString& name);

    void warn(const QString& text);
    void tell(const QString& text) { offer(text, {}, {}); }
    void offer(const QString& text, const QString& action, std::function<void()> accept,
               std::function<void()> decline = {});

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    bool warns_ = false;
    QLabel* text_;
    QToolButton* action_;
    std::function<void()> accept_;
    std::function<void()> decline_;
};

}  // namespace descent
