// The window's pad for drawing the truth.
#pragma once

#include <QWidget>

#include "core/theory/spectrum.hpp"
#include "core/views/controls/truth_pad.hpp"
#include "ui/document/background_task.hpp"
#include "ui/document/document.hpp"

namespace descent {

class SketchPad : public QWidget {
public:
    SketchPad(Document& document, const QString& name);

    [[nodiscard]] int handles() const { return pad_.handles(); }
    [[nodiscard]] QPointF handlePosition(int handle) const;
    [[nodiscard]] QSize sizeHint() const override { return {200, qRound(5.2 * fontMetrics().height())}; }

protected:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }
    void resizeEvent(QResizeEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    /// Sketches the document's truth in the background, unless the pad is hidden or the task has no truth.
    void refresh();

    /// The factor for line widths, handles and margins: 1 in the sidebar, and more when the pad is enlarged.
    [[nodiscard]] double zoom() const;
    Document& document_;
    TruthPad pad_;
    /// The truth that was last sketched, and the degrees that the selected curve cannot learn.
    std::pair<TruthOptions, ZeroModes> sketched_;
    BackgroundTask sketchTask_;
};

}  // namespace descent
