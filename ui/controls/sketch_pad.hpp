// The truth's shape and spectrum side by side. Dragging a knot or a bar rewrites the formula.
#pragma once

#include <QWidget>

#include "core/views/controls/truth_sketch.hpp"
#include "ui/document/background_task.hpp"
#include "ui/document/document.hpp"

namespace descent {

class SketchPad : public QWidget {
public:
    SketchPad(Document& document, const QString& name);

    /// The number of things that can be dragged. The knots are numbered first, and then the bars.
    [[nodiscard]] int handles() const { return static_cast<int>(sketch_.knots.size() + sketch_.bars.size()); }
    [[nodiscard]] QPointF handlePosition(int handle) const;
    [[nodiscard]] QSize sizeHint() const override { return {200, qRound(5.2 * fontMetrics().height())}; }

protected:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    /// Sketches the document's truth in the background, unless the pad is hidden or the task has no truth.
    void refresh();
    void showSketch(TruthSketch sketch);
    /// The factor for line widths, handles and margins: 1 in the sidebar, and more when the pad is enlarged.
    [[nodiscard]] double zoom() const;
    [[nodiscard]] QRectF shapeBox() const;
    [[nodiscard]] QRectF barsBox() const;
    /// These two turn a point of the shape, or the top of a bar, into pixels.
    [[nodiscard]] QPointF onShape(const Point& point) const;
    [[nodiscard]] QPointF onBars(double degree, double value) const;
    [[nodiscard]] int knots() const { return static_cast<int>(sketch_.knots.size()); }
    void moveHandle(const QPointF& to);
    /// Fits the three axes to the sketch.
    void rescale();

    Document& document_;
    TruthSketch sketch_;
    std::optional<TruthSketch> pending_;  ///< A sketch that arrived during a drag, and is shown when the drag ends.
    Axis shapeX_;
    Axis shapeY_;
    Axis barsY_;
    int handle_ = 0;  ///< The selected one.
    bool dragging_ = false;
    /// The truth that was last sketched, and the degrees that the selected curve cannot learn.
    std::pair<TruthOptions, ZeroModes> sketched_;
    BackgroundTask chore_;
};

}  // namespace descent
