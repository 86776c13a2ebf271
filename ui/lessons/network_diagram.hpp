// A small picture of either paper's network, with what is trained and what is frozen.
#pragma once

#include <QWidget>

namespace descent {

class NetworkDiagram : public QWidget {
public:
    NetworkDiagram();
    /// "two-layer" or "single-index"; empty hides it.
    void showKind(const std::string& kind);
    [[nodiscard]] QSize sizeHint() const override { return {200, 6 * fontMetrics().height()}; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    bool singleIndex_ = false;
};

}  // namespace descent
