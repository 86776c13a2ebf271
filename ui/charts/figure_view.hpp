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

    /// A zoom stays for as long as its panel measures the same things.
    void setFigure(Figure figure);
    /// As shown, zoom included.
    [[nodiscard]] const Figure& figure() const { return scene_.figure(); }
    void setPlotStyle(const PlotStyle& style);
    /// A dark page is dark in either theme.
    void setPage(const Page& page);
    /// Veils a figure that no longer matches the settings.
    void setStale(bool stale);
    /// Its y counts only on heat maps.
    void setSweepCursor(const std::optional<Point>& at, const QString& label = {});
    /// Around the middle of every panel; below 1 zooms in.
    void zoomBy(double factor);
    void resetZoom();

    /// Where a point of a panel lies in the viewport; beyond its axes, the nearest place on their edge.
    [[nodiscard]] QPoint positionOf(std::size_t panel, const Point& point) const;
    /// The panel there, and the nearest point within its axes.
    [[nodiscard]] std::optional<std::size_t> panelAt(const QPointF& position) const;
    [[nodiscard]] Point valueAt(std::size_t panel, const QPointF& position) const;
    [[nodiscard]] const Layout& pageLayout() const { return scene_.layout(); }
    /// The values under the pointer, one a line.
    [[nodiscard]] const QStringList& readout() const { return readout_; }

signals:
    /// With the nearest curve, or −1 while dragging or if none is near.
    void cursorMoved(descent::Point to, int curve);
    void cursorReleased();
    void cursorStepped(int along, int up);
    void runPicked(int cell, int run);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void drawForeground(QPainter* painter, const QRectF& rect) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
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
    /// Panels that share their axes have the zoom of the one that labels them.
    [[nodiscard]] std::size_t zoomOwnerOf(std::size_t panel) const;
    [[nodiscard]] QPointF pixelOf(std::size_t panel, const Point& point) const;
    [[nodiscard]] Point placeAt(std::size_t panel, const QPointF& position) const;
    [[nodiscard]] Hit nearest(std::size_t panel, const QPointF& position, Mark::Kind kind) const;
    std::pair<Axis, Axis>& zoomOf(std::size_t panel);
    void readOut(const QPointF& position);
    void paintCursor(QPainter& painter, std::size_t panel) const;

    FigureScene scene_;
    Figure given_;
    PlotStyle themeStyle_;
    Page page_;
    PlotStyle style_;
    std::map<std::size_t, std::pair<Axis, Axis>> zooms_;
    std::optional<Point> cursor_;
    QString cursorLabel_;
    bool stale_ = false;
    Drag drag_ = Drag::none;
    std::size_t dragPanel_ = 0;
    QPointF pointer_;
    QStringList readout_;
};

}  // namespace descent
