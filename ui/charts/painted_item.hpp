// A scene item that paints by calling a function.
#pragma once

#include <QGraphicsItem>
#include <functional>

namespace descent {

class PaintedItem : public QGraphicsItem {
public:
    PaintedItem(double depth, std::function<void(QPainter&)> paint) : paint_(std::move(paint)) {
        setZValue(depth);
        setAcceptedMouseButtons(Qt::NoButton);
    }
    [[nodiscard]] QRectF boundingRect() const override { return {0, 0, 1e6, 1e6}; }
    void paint(QPainter* painter, const QStyleOptionGraphicsItem* /*option*/, QWidget* /*widget*/) override {
        paint_(*painter);
    }

private:
    std::function<void(QPainter&)> paint_;
};

}  // namespace descent
