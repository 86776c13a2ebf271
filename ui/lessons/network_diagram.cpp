#include "ui/lessons/network_diagram.hpp"

#include <QPainter>

#include "ui/text.hpp"

namespace descent {

NetworkDiagram::NetworkDiagram() {
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
}

void NetworkDiagram::showKind(const std::string& kind) {
    diagram_ = kind.empty() ? nullptr : &diagram_named(kind);
    if (diagram_ != nullptr) setAccessibleName(tr("Diagram: %1").arg(qt(diagram_->help)));
    setVisible(!kind.empty());
    update();
}

void NetworkDiagram::paintEvent(QPaintEvent* /*event*/) {
    if (diagram_ == nullptr) return;
    const std::vector<Diagram::Layer>& layers = diagram_->layers;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const double line = fontMetrics().height();
    const QRectF box = QRectF(rect()).adjusted(line, 0, -line, -1.1 * line);
    const auto node = [&](std::size_t layer, int k) {
        const auto [across, down] = diagram_->place_of(layer, k);
        return box.topLeft() + QPointF(across * box.width(), down * box.height());
    };
    for (std::size_t layer = 0; layer + 1 < layers.size(); ++layer) {
        painter.setPen(QPen(palette().color(layers[layer].trained ? QPalette::Link : QPalette::PlaceholderText), 1.2));
        for (int from = 0; from < layers[layer].nodes; ++from) {
            for (int to = 0; to < layers[layer + 1].nodes; ++to)
                painter.drawLine(node(layer, from), node(layer + 1, to));
        }
        painter.drawText(QRectF(QPointF(node(layer, 0).x(), box.bottom()), QPointF(node(layer + 1, 0).x(), height())),
                         Qt::AlignCenter, qt(layers[layer].weights));
    }
    painter.setPen(QPen(palette().color(QPalette::Text), 1.1));
    painter.setBrush(palette().base());
    const double radius = 0.45 * line;
    for (std::size_t layer = 0; layer < layers.size(); ++layer) {
        for (int k = 0; k < layers[layer].nodes; ++k) {
            const QPointF centre = node(layer, k);
            painter.drawEllipse(centre, radius, radius);
            painter.drawText(QRectF(centre - QPointF(line, 1.08 * line), QSizeF(2 * line, 2 * line)), Qt::AlignCenter,
                             qt(layers[layer].name));
            if (!layers[layer].name.empty()) continue;
            painter.drawPolyline(QPolygonF({centre + radius * QPointF(-0.6, 0.3), centre + radius * QPointF(0, 0.3),
                                            centre + radius * QPointF(0.55, -0.45)}));
        }
    }
}

}  // namespace descent
