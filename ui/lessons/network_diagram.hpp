// A small picture of a network for a lesson, which shows the layers that are trained and those that are frozen.
#pragma once

#include <QWidget>

#include "core/lessons/diagram.hpp"

namespace descent {

class NetworkDiagram : public QWidget {
public:
    NetworkDiagram();
    /// Shows the diagram with that key. An empty key hides the widget.
    void showKind(const std::string& kind);
    [[nodiscard]] QSize sizeHint() const override { return {200, 6 * fontMetrics().height()}; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    const Diagram* diagram_ = nullptr;
};

}  // namespace descent
