// The truth's shape and spectrum side by side. Dragging a knot or a bar rewrites the formula.
#pragma once

#include <QWidget>

#include "core/views/controls/truth_sketch.hpp"
#include "ui/document/chore.hpp"
#include "ui/document/document.hpp"

namespace descent {

class SketchPad : public QWidget {
public:
    SketchPad(Document& document, const QString& name);

    /// Handles count through the knots and then the bars.
    [[nodiscard]] int handles() const { return static_cast<int>(sketch_.knots.size() + sketch_.bars.size()); }
    [[nodiscard]] QPointF handlePosition(int handle) const;
    [[nodiscard]] QSize sizeHint() const override { return {200, qRound(5.2 * fontMetrics().height())}; }

protected:
    void showEvent(QShowEvent* /*event*/) override { follow(); }
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void follow();
    void showSketch(TruthSketch sketch, ZeroModes lost);
    /// 1 in the sidebar. Lines, handles and margins grow with it.
    [[nodiscard]] double zoom() const;
    [[nodiscard]] QRectF shapeBox() const;
    [[nodiscard]] QRectF barsBox() const;
    [[nodiscard]] QPointF onShape(const Point& point) const;
    [[nodiscard]] QPointF onBars(double degree, double value) const;
    [[nodiscard]] int knots() const { return static_cast<int>(sketch_.knots.size()); }
    void moveHandle(const QPointF& to);
    void rescale();

    Document& document_;
    TruthSketch sketch_;
    std::optional<TruthSketch> waiting_;
    ZeroModes lost_;
    Axis shapeX_;
    Axis shapeY_;
    Axis barsY_;
    int handle_ = 0;
    bool dragging_ = false;
    std::optional<std::pair<TruthOptions, ZeroModes>> sketched_;
    Chore chore_;
};

}  // namespace descent
