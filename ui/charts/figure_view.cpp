#include "ui/charts/figure_view.hpp"

#include <QMouseEvent>

#include "core/plot/figure/readout.hpp"
#include "ui/text.hpp"

namespace descent {
namespace {

bool sameMeasure(const Axis& a, const Axis& b) {
    return a.measures_same_as(b) && a.log == b.log;
}

}  // namespace

FigureView::FigureView(QWidget* parent) : QGraphicsView(parent) {
    setScene(&scene_);
    setFrameShape(NoFrame);
    setAlignment(Qt::AlignLeft | Qt::AlignTop);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setViewportUpdateMode(FullViewportUpdate);
    setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
    setInteractive(false);
    setAcceptDrops(false);
    viewport()->setAcceptDrops(false);
    viewport()->setMouseTracking(true);
    setMinimumWidth(200);
}

void FigureView::setFigure(Figure figure) {
    given_ = std::move(figure);
    rebuildScene();
}

void FigureView::rebuildScene() {
    Figure shown = given_;
    shown.notes.insert(shown.notes.end(), shown.author_notes.begin(), shown.author_notes.end());
    std::erase_if(zooms_, [&](const auto& zoom) {
        return zoom.first >= shown.panels.size() || !sameMeasure(zoom.second.first, shown.panels[zoom.first].x) ||
               !sameMeasure(zoom.second.second, shown.panels[zoom.first].y);
    });
    for (std::size_t panel = 0; panel < shown.panels.size(); ++panel) {
        if (const auto zoom = zooms_.find(zoomOwnerOf(panel)); zoom != zooms_.end())
            std::tie(shown.panels[panel].x, shown.panels[panel].y) = zoom->second;
    }
    if (dragPanel_ >= shown.panels.size()) drag_ = Drag::none;
    style_ = themeStyle_;
    style_.dark = style_.dark || page_.dark();
    style_.serif = page_.serif();
    const int em = style_.fontPixels;
    scene_.show(std::move(shown),
                {1.0 * viewport()->width(), 1.0 * viewport()->height(), em, std::min(em, std::max(10, em * 2 / 3)),
                 style_.lineWidth},
                style_);
    if (!readout_.isEmpty()) readOut(pointer_);
}

void FigureView::setPlotStyle(const PlotStyle& style) {
    themeStyle_ = style;
    setMinimumHeight(11 * style.fontPixels);
    rebuildScene();
}

void FigureView::setPage(const Page& page) {
    if (std::exchange(page_, page) != page) rebuildScene();
}

void FigureView::setStale(bool stale) {
    if (std::exchange(stale_, stale) != stale) viewport()->update();
}

void FigureView::setSweepCursor(const std::optional<Point>& at, const QString& label) {
    cursor_ = at;
    cursorLabel_ = label;
    viewport()->update();
}

void FigureView::setRing(const std::optional<Point>& around) {
    if (around) readout_.clear();
    if (std::exchange(ring_, around) != around) viewport()->update();
}

std::size_t FigureView::zoomOwnerOf(std::size_t panel) const {
    const std::vector<descent::Panel>& panels = given_.panels;
    while (panels[panel].shares_y && panel > 0) --panel;
    for (std::size_t below = panel + 1; panels[panel].shares_x && below < panels.size(); ++below) {
        if (panels[below].plot == panels[panel].plot) panel = below;
    }
    return panel;
}

std::pair<Axis, Axis>& FigureView::zoomOf(std::size_t panel) {
    return zooms_.try_emplace(zoomOwnerOf(panel), figure().panels[panel].x, figure().panels[panel].y).first->second;
}

void FigureView::zoomBy(double factor) {
    for (std::size_t panel = 0; panel < figure().panels.size(); ++panel) {
        if (zoomOwnerOf(panel) != panel) continue;
        zoom_axis(zoomOf(panel).first, 0.5, factor);
        zoom_axis(zoomOf(panel).second, 0.5, factor);
    }
    rebuildScene();
}

void FigureView::resetZoom() {
    zooms_.clear();
    rebuildScene();
}

void FigureView::resizeEvent(QResizeEvent* event) {
    QGraphicsView::resizeEvent(event);
    rebuildScene();
}

std::optional<std::size_t> FigureView::panelAt(const QPointF& position) const {
    for (std::size_t panel = 0; panel < figure().panels.size(); ++panel) {
        if (toQt(scene_.area(panel)).adjusted(-4, -4, 4, 4).contains(position)) return panel;
    }
    return std::nullopt;
}

QPointF FigureView::pixelOf(std::size_t panel, const Point& point) const {
    const descent::Panel& shown = figure().panels[panel];
    return toQt(scene_.area(panel).at({shown.x.place(point.x), shown.clamped_place(point).y}));
}

QPoint FigureView::positionOf(std::size_t panel, const Point& point) const {
    return toQt(scene_.area(panel).at(figure().panels[panel].clamped_place(point))).toPoint();
}

Point FigureView::placeAt(std::size_t panel, const QPointF& position) const {
    return scene_.area(panel).place_of({position.x(), position.y()});
}

Point FigureView::valueAt(std::size_t panel, const QPointF& position) const {
    const Point place = placeAt(panel, position);
    const descent::Panel& shown = figure().panels[panel];
    return {shown.x.value_at(std::clamp(place.x, 0.0, 1.0)), shown.y.value_at(std::clamp(place.y, 0.0, 1.0))};
}

FigureView::Hit FigureView::nearest(std::size_t panel, const QPointF& position, Mark::Kind kind) const {
    Hit best;
    for (const Mark& mark : figure().panels[panel].marks) {
        if (mark.kind != kind || (kind == Mark::Kind::dots ? mark.sources.empty() : mark.curve < 0)) continue;
        for (std::size_t k = 0; k < mark.points.size(); ++k) {
            const double distance = QLineF(pixelOf(panel, mark.points[k]), position).length();
            if (distance < best.distance) best = {&mark, k, distance};
        }
    }
    return best;
}

void FigureView::readOut(const QPointF& position) {
    pointer_ = position;
    readout_.clear();
    const auto panel = panelAt(position);
    if (!panel || drag_ != Drag::none) return;
    const descent::Panel& shown = figure().panels[*panel];
    std::vector<std::string> lines = readout_at(shown, placeAt(*panel, position), 40 / scene_.area(*panel).width());
    if (const Hit dot = nearest(*panel, position, Mark::Kind::dots); dot.distance < 3 * style_.lineWidth) {
        const Point& point = dot.mark->points[dot.index];
        readout_.append(tr("Run %1: click to inspect").arg(dot.mark->sources[dot.index].run));
        lines = {readout_line(shown.x.label, point.x), readout_line(shown.y.label, point.y)};
    }
    for (const std::string& line : lines) readout_.append(qt(line).simplified());
}

void FigureView::mousePressEvent(QMouseEvent* event) {
    const auto panel = panelAt(event->position());
    if (!panel) return;
    dragPanel_ = *panel;
    pointer_ = event->position();
    readout_.clear();
    const descent::Panel& shown = figure().panels[*panel];
    const bool plain = event->button() == Qt::LeftButton && event->modifiers() == Qt::NoModifier;
    drag_ = plain && shown.follows_sweep ? Drag::cursor : Drag::pan;
    if (const Hit dot = nearest(*panel, pointer_, Mark::Kind::dots); plain && dot.distance < 3 * style_.lineWidth) {
        const Mark::Source source = dot.mark->sources[dot.index];
        emit runPicked(source.cell, source.run);
    } else if (drag_ == Drag::cursor) {
        const Hit hit = nearest(*panel, pointer_, Mark::Kind::line);
        emit cursorMoved(valueAt(*panel, pointer_), shown.heat          ? shown.heat->curve
                                                    : hit.distance < 24 ? hit.mark->curve
                                                                        : -1);
    }
}

void FigureView::mouseMoveEvent(QMouseEvent* event) {
    if (drag_ == Drag::cursor) {
        emit cursorMoved(valueAt(dragPanel_, event->position()), -1);
    } else if (drag_ == Drag::pan) {
        const Point from = placeAt(dragPanel_, std::exchange(pointer_, event->position()));
        const Point to = placeAt(dragPanel_, pointer_);
        pan_axis(zoomOf(dragPanel_).first, from.x - to.x);
        pan_axis(zoomOf(dragPanel_).second, from.y - to.y);
        rebuildScene();
    } else {
        readOut(event->position());
        viewport()->update();
    }
}

void FigureView::mouseReleaseEvent(QMouseEvent* /*event*/) {
    drag_ = Drag::none;
    emit cursorReleased();
}

void FigureView::wheelEvent(QWheelEvent* event) {
    const auto panel = panelAt(event->position());
    if (!panel) return;
    // With Shift held, macOS reports the wheel as horizontal.
    const QPoint turn = event->angleDelta();
    const bool shifted = turn.y() == 0 && event->modifiers().testFlag(Qt::ShiftModifier);
    const double factor = std::pow(0.85, (shifted ? turn.x() : turn.y()) / 120.0);
    const Point around = placeAt(*panel, event->position());
    if (!event->modifiers().testFlag(Qt::ShiftModifier)) zoom_axis(zoomOf(*panel).first, around.x, factor);
    if (!event->modifiers().testFlag(Qt::ControlModifier)) zoom_axis(zoomOf(*panel).second, around.y, factor);
    rebuildScene();
}

void FigureView::keyPressEvent(QKeyEvent* event) {
    const int along = static_cast<int>(event->key() == Qt::Key_Right) - static_cast<int>(event->key() == Qt::Key_Left);
    const int up = static_cast<int>(event->key() == Qt::Key_Up) - static_cast<int>(event->key() == Qt::Key_Down);
    if (along == 0 && up == 0) return event->ignore();
    if (!event->modifiers().testFlag(Qt::ShiftModifier)) return emit cursorStepped(along, up);
    for (std::size_t panel = 0; panel < figure().panels.size(); ++panel) {
        if (zoomOwnerOf(panel) != panel) continue;
        pan_axis(zoomOf(panel).first, 0.1 * along);
        pan_axis(zoomOf(panel).second, 0.1 * up);
    }
    rebuildScene();
}

void FigureView::leaveEvent(QEvent* /*event*/) {
    ring_.reset();
    readout_.clear();
    viewport()->update();
}

void FigureView::paintCursor(QPainter& painter, std::size_t panel) const {
    const QRectF area = toQt(scene_.area(panel));
    const QPointF at = pixelOf(panel, *cursor_);
    if (!(at.x() >= area.left() && at.x() <= area.right())) return;
    painter.setBrush(Qt::NoBrush);
    if (figure().panels[panel].heat) {
        for (const auto& [colour, width] : {std::pair(Qt::black, 2.0), std::pair(Qt::white, 1.0)}) {
            painter.setPen(QPen(colour, width * style_.lineWidth));
            painter.drawEllipse(at, 3 * style_.lineWidth, 3 * style_.lineWidth);
        }
        return;
    }
    painter.setPen(style_.pen({ink, 0, 0.6, 0.55}));
    painter.drawLine(QPointF(at.x(), area.top()), QPointF(at.x(), area.bottom()));
    if (figure().panels[panel].shares_x) return;
    painter.setFont(style_.font(0.85));
    QRectF tag = QFontMetricsF(painter.font()).boundingRect(cursorLabel_).adjusted(-6, -1, 6, 1);
    tag.moveCenter({std::max(area.left() + tag.width() / 2, std::min(at.x(), area.right() - tag.width() / 2)),
                    area.bottom() - 0.7 * tag.height()});
    painter.setPen(Qt::NoPen);
    painter.setBrush(style_.colour({ink, 0, 1, hasFocus() ? 1 : 0.7}));
    painter.drawRoundedRect(tag, 4, 4);
    painter.setPen(style_.background());
    painter.drawText(tag, Qt::AlignCenter, cursorLabel_);
}

void FigureView::drawForeground(QPainter* painter, const QRectF& rect) {
    QGraphicsView::drawForeground(painter, rect);
    if (stale_) {
        QColor translucent = style_.background();
        translucent.setAlphaF(0.55F);
        painter->fillRect(rect, translucent);
    }
    for (std::size_t panel = 0; cursor_ && panel < figure().panels.size(); ++panel) {
        if (figure().panels[panel].follows_sweep) paintCursor(*painter, panel);
    }
    if (ring_ && !figure().panels.empty()) {
        painter->setPen(style_.pen({ink}));
        painter->setBrush(Qt::NoBrush);
        painter->drawEllipse(pixelOf(0, *ring_), 0.7 * style_.fontPixels, 0.7 * style_.fontPixels);
    }
    if (readout_.isEmpty()) return;
    painter->setFont(style_.font(0.9));
    const QString text = readout_.join('\n');
    QRectF box = QFontMetricsF(painter->font()).boundingRect(QRectF(), Qt::AlignLeft, text).adjusted(-7, -5, 7, 5);
    box.moveTopLeft(pointer_ + QPointF(14, 14));
    if (box.right() > width()) box.moveRight(pointer_.x() - 10);
    if (box.bottom() > height()) box.moveBottom(height() - 2);
    painter->setPen(style_.colour({muted}));
    painter->setBrush(style_.background());
    painter->drawRoundedRect(box, 4, 4);
    painter->setPen(style_.colour({ink}));
    painter->drawText(box.adjusted(7, 5, 0, 0), Qt::AlignLeft, text);
}

}  // namespace descent
