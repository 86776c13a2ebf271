#include "ui/controls/sketch_pad.hpp"

#include <QMouseEvent>
#include <QPainter>
#include "ui/charts/qt_canvas.hpp"
#include "ui/controls/fields.hpp"
#include "ui/text.hpp"

namespace descent {

SketchPad::SketchPad(Document& document, const QString& name) : document_(document) {
    describe(this, name, tr("Shape and spectrum of f"), qt(truth_pad_help));
    setFocusPolicy(Qt::StrongFocus);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    setCursor(Qt::SizeVerCursor);
    connect(&document, &Document::changed, this, &SketchPad::refresh);
}

void SketchPad::refresh() {
    if (!isVisible()) return;
    const Resolved values = document_.resolved();
    sketchTask_.start(
        [this, values, sketched = sketched_](const std::stop_token& /*stop*/, const BackgroundTask::Deliver& deliver) {
            if (!values.has_truth()) return;
            try {
                const std::pair wanted(values.stated_truth(), zero_modes_of(values.learner(), values.stated_problem()));
                if (wanted == sketched) return;
                deliver([this, wanted, sketch = TruthSketch::of(wanted.first)] {
                    sketched_ = wanted;
                    pad_.show(sketch);
                    update();
                });
            } catch (const std::runtime_error&) {
                return;  // The last shape stays, and the formula's box says what is wrong.
            }
        });
}

double SketchPad::zoom() const {
    return std::clamp(0.5 * height() / sizeHint().height(), 1.0, 2.6);
}

QPointF SketchPad::handlePosition(int handle) const {
    return toQt(pad_.handle_position(handle));
}

void SketchPad::resizeEvent(QResizeEvent* /*event*/) {
    pad_.resize({1.0 * width(), 1.0 * height(), 1.0 * fontMetrics().height(), zoom()});
}

void SketchPad::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const QColor accent = palette().color(QPalette::Link);
    const QColor faint = palette().color(QPalette::PlaceholderText);
    painter.setPen(palette().color(hasFocus() ? QPalette::Highlight : QPalette::Mid));
    painter.setBrush(palette().base());
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 3, 3);
    painter.setPen(faint);
    if (pad_.sketch().shape.empty())
        return painter.drawText(rect(), Qt::AlignCenter | Qt::TextWordWrap, qt(truth_without_shape));

    painter.setPen(QPen(palette().color(QPalette::Mid), 1));
    painter.drawPolyline(polygonOf(pad_.zero_line()));
    painter.setPen(QPen(accent, 1.8 * zoom()));
    painter.drawPolyline(polygonOf(pad_.graph()));
    QFont small = font();
    small.setPixelSize(qRound(0.62 * std::min(zoom(), 1.8) * fontMetrics().height()));
    painter.setFont(small);
    for (int degree = 0; degree < std::ssize(pad_.sketch().bars); ++degree) {
        const bool unlearnable = sketched_.second.contains(degree);
        const QColor colour = unlearnable ? palette().color(QPalette::BrightText) : accent;
        painter.fillRect(toQt(pad_.bar(degree)), colour);
        painter.setPen(unlearnable ? colour : faint);
        painter.drawText(toQt(pad_.bar_label(degree)), Qt::AlignCenter, QString::number(degree));
    }
    painter.setPen(QPen(accent, 1.2 * zoom()));
    for (int handle = 0; handle < handles(); ++handle) {
        const bool chosen = handle == pad_.chosen() && hasFocus();
        painter.setBrush(chosen ? palette().text() : palette().base());
        // Squares, so that nobody takes them for samples.
        const QPointF corner = 2.4 * zoom() * QPointF(1, 1);
        if (handle < pad_.knots() || chosen)
            painter.drawRect(QRectF(handlePosition(handle) - corner, handlePosition(handle) + corner));
    }
}

void SketchPad::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton) pad_.press({event->position().x(), event->position().y()});
    update();
}

void SketchPad::mouseMoveEvent(QMouseEvent* event) {
    if (pad_.dragging())
        document_.set(pad_.move_to({event->position().x(), event->position().y()}), Document::Step::gesture);
    update();
}

void SketchPad::mouseReleaseEvent(QMouseEvent* /*event*/) {
    document_.endGesture();
    pad_.release();
    update();
}

void SketchPad::keyPressEvent(QKeyEvent* event) {
    if (handles() == 0) return event->ignore();
    if (event->key() == Qt::Key_Left || event->key() == Qt::Key_Right) {
        pad_.choose_next(event->key() == Qt::Key_Left ? -1 : 1);
    } else if (event->key() == Qt::Key_Up || event->key() == Qt::Key_Down) {
        document_.set(pad_.move_by_key(event->key() == Qt::Key_Up), Document::Step::gesture);
        document_.endGesture();
    } else {
        event->ignore();
    }
    update();
}

}  // namespace descent
