// A small picture of either paper's network, with what is trained and what is frozen.
#pragma once

#include <QWidget>

#include "core/lessons/diagram.hpp"

namespace descent {

class NetworkDiagram : public QWidget {
public:
    NetworkDiagram();
    /// By the diagram's key; empty hides it.
    void showKind(const std::string& kind);
    [[nodiscard]] QSize sizeHint() const override { return {200, 6 * fontMetrics().height()}; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    const Diagram* diagram_ = nullptr;
};

}  // namespace descent
