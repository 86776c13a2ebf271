// A figure on screen, with hover, zoom, pan and the sweep's cursor.
#pragma once

#include <QGraphicsView>
#include <map>

#include "ui/charts/figure_scene.hpp"

namespace descent {

class FigureView : public QGraphicsView {
    Q_OBJECT
public:
    explicit FigureView(QWidget* parent = nullptr);

    /// Shows the figure. A panel keeps its zoom as long as its axes measure the same things on the same scales.
    void setFigure(Figure figure);
    /// The figure as it is shown, with the zoom applied to its axes.
    [[nodiscard]] const Figure& figure() const { return scene_.figure(); }
    void setPlotStyle(const PlotStyle& style);
    /// Takes the font and the darkness from the study's page. A dark page is shown dark in the light theme too.
    void setPage(const Page& page);
    /// Fades the figure, to show that it does not match the present settings.
    void setStale(bool stale);
    /// Places the cursor at a point in the data's coordinates, or hides it. Only heat maps use the point's y.
    void setSweepCursor(const std::optional<Point>& at, const QString& label = {});
    /// Draws a ring around that point of the first panel, in place of the hover box, or removes the ring.
    void setRing(const std::optional<Point>& around);
    [[nodiscard]] bool zoomed() const { return !zooms_.empty(); }
    /// Zooms every panel around its middle. A factor below 1 zooms in.
    void zoomBy(double factor);
    void resetZoom();

    /// Returns the pixel of the viewport at which a data point lies. A point beyond the axes is moved to their edge.
    [[nodiscard]] QPoint positionOf(std::size_t panel, const Point& point) const;
    /// Returns the panel at that pixel, if there is one.
    [[nodiscard]] std::optional<std::size_t> panelAt(const QPointF& position) const;
    /// Returns the data point at that pixel, clamped to the panel's axes.
    [[nodiscard]] Point valueAt(std::size_t panel, const QPointF& position) const;
    [[nodiscard]] const Layout& pageLayout() const { return scene_.layout(); }
    /// The lines of the hover box, which give the values under the pointer.
    [[nodiscard]] const QStringList& readout() const { return readout_; }

signals:
    /// The user has pressed or dragged at this data point. `curve` is the nearest curve, or −1 during a drag or if none
    /// is near.
    void cursorMoved(descent::Point to, int curve);
    void cursorReleased();
    /// The user has pressed an arrow key. `along` is −1 for Left and +1 for Right; `up` is −1 for Down and +1 for Up.
    void cursorStepped(int along, int up);
    void runPicked(int cell, int run);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void drawForeground(QPainter* painter, const QRectF& rect) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* /*event*/) override { resetZoom(); }
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    struct Hit {
        const Mark* mark = nullptr;
        std::size_t index = 0;
        double distance = INFINITY;
    };
    enum class Drag { none, cursor, pan };

    void rebuildScene();
    /// Returns the panel whose zoom this panel uses. Among panels that share an axis, it is the one that labels the
    /// axis.
    [[nodiscard]] std::size_t zoomOwnerOf(std::size_t panel) const;
    [[nodiscard]] QPointF pixelOf(std::size_t panel, const Point& point) const;
    /// Returns the position as fractions of the panel's axes, from (0, 0) at the lower left to (1, 1).
    [[nodiscard]] Point placeAt(std::size_t panel, const QPointF& position) const;
    [[nodiscard]] Hit nearest(std::size_t panel, const QPointF& position, Mark::Kind kind) const;
    std::pair<Axis, Axis>& zoomOf(std::size_t panel);
    void readOut(const QPointF& position);
    void paintCursor(QPainter& painter, std::size_t panel) const;

    FigureScene scene_;
    /// The figure as setFigure received it, without the zoom.
    Figure given_;
    PlotStyle themeStyle_;
    Page page_;
    PlotStyle style_;
    std::map<std::size_t, std::pair<Axis, Axis>> zooms_;
    std::optional<Point> cursor_;
    QString cursorLabel_;
    std::optional<Point> ring_;
    bool stale_ = false;
    Drag drag_ = Drag::none;
    std::size_t dragPanel_ = 0;
    QPointF pointer_;
    QStringList readout_;
};

}  // namespace descent
