#include "ui/controls/sketch_pad.hpp"

#include <QMouseEvent>
#include <QPainter>
#include <ranges>

#include "core/plot/figure/axes.hpp"
#include "core/theory/spectrum.hpp"
#include "ui/controls/fields.hpp"

namespace descent {

SketchPad::SketchPad(Document& document, const QString& name) : document_(document) {
    describe(
        this, name, tr("Shape and spectrum of f"),
        tr("Drag a knot to draw the truth, or a bar to set the size of one degree; the formula follows. Orange degrees "
           "cannot be learned by the selected curve, which has no bias. With the keyboard: Left and Right choose, Up "
           "and Down move."));
    setFocusPolicy(Qt::StrongFocus);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    setCursor(Qt::SizeVerCursor);
    connect(&document, &Document::changed, this, &SketchPad::refresh);
}

void SketchPad::refresh() {
    if (!isVisible()) return;
    const Resolved values = document_.resolved();
    chore_.start(
        [this, values, sketched = sketched_](const std::stop_token& /*stop*/, const BackgroundTask::Deliver& deliver) {
            if (!values.has_truth()) return;
            try {
                const std::pair wanted(values.stated_truth(), zero_modes_of(values.learner(), values.stated_problem()));
                if (wanted == sketched) return;
                deliver([this, wanted, sketch = TruthSketch::of(wanted.first)] {
                    sketched_ = wanted;
                    showSketch(sketch);
                });
            } catch (const std::runtime_error&) {
                return;  // The last shape stays, and the formula's box says what is wrong.
            }
        });
}

double SketchPad::zoom() const {
    return std::clamp(0.5 * height() / sizeHint().height(), 1.0, 2.6);
}

void SketchPad::showSketch(TruthSketch sketch) {
    if (dragging_) {
        // During a drag the axes and the dragged half must not move. So dragging a knot updates only the bars, and
        // dragging a bar only the shape.
        if (handle_ < knots()) {
            sketch_.bars = sketch.bars;
        } else {
            sketch_.shape = sketch.shape;
        }
        pending_ = std::move(sketch);
    } else {
        sketch_ = std::move(sketch);
        handle_ = std::clamp(handle_, 0, std::max(0, handles() - 1));
        rescale();
    }
    update();
}

void SketchPad::rescale() {
    std::vector<double> x;
    std::vector<double> y = {-0.1, 0.1};
    for (const auto* points : {&sketch_.shape, &sketch_.knots}) {
        for (const Point& point : *points) {
            x.push_back(point.x);
            y.push_back(point.y);
        }
    }
    span_axis(shapeX_, x, 0);
    span_axis(shapeY_, y, 0.12);
    std::vector<double> bars = sketch_.bars;
    bars.insert(bars.end(), {0, 0.1});
    span_axis(barsY_, bars, 0.2);
}

QRectF SketchPad::shapeBox() const {
    const double margin = 4 * zoom() * zoom();
    return {3 + margin, margin, (sketch_.bars.empty() ? 0.92 : 0.56) * width() - 6 - 2 * margin, height() - 2 * margin};
}

QRectF SketchPad::barsBox() const {
    const double margin = 4 * zoom() * zoom();
    return {0.56 * width() + 4, margin, 0.44 * width() - 4 - margin,
            height() - 2 - margin - 0.75 * zoom() * fontMetrics().height()};
}

QPointF SketchPad::onShape(const Point& point) const {
    const QRectF box = shapeBox();
    return {box.left() + shapeX_.place(point.x) * box.width(),
            box.bottom() - std::clamp(shapeY_.place(point.y), 0.0, 1.0) * box.height()};
}

QPointF SketchPad::onBars(double degree, double value) const {
    const QRectF box = barsBox();
    return {box.left() + (degree + 0.5) / (TruthSketch::highest_degree + 1) * box.width(),
            box.bottom() - std::clamp(barsY_.place(value), 0.0, 1.0) * box.height()};
}

QPointF SketchPad::handlePosition(int handle) const {
    return handle < knots() ? onShape(sketch_.knots[handle]) : onBars(handle - knots(), sketch_.bars[handle - knots()]);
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
    if (sketch_.shape.empty())
        return painter.drawText(rect(), Qt::AlignCenter | Qt::TextWordWrap,
                                tr("A truth in several coordinates has no single shape."));

    painter.setPen(QPen(palette().color(QPalette::Mid), 1));
    painter.drawLine(onShape({shapeX_.low, 0}), onShape({shapeX_.high, 0}));
    QPolygonF shape;
    for (const Point& point : dragging_&& handle_ < knots() ? sketch_.knots : sketch_.shape)
        shape.append(onShape(point));
    painter.setPen(QPen(accent, 1.8 * zoom()));
    painter.drawPolyline(shape);
    QFont small = font();
    small.setPixelSize(qRound(0.62 * std::min(zoom(), 1.8) * fontMetrics().height()));
    painter.setFont(small);
    for (int degree = 0; degree < std::ssize(sketch_.bars); ++degree) {
        const bool unlearnable = sketched_.second.contains(degree);
        const QColor colour = unlearnable ? palette().color(QPalette::BrightText) : accent;
        painter.fillRect(QRectF(onBars(degree - 0.36, 0), onBars(degree + 0.36, sketch_.bars[degree]))
                             .normalized()
                             .adjusted(0, -0.8, 0, 0.8),
                         colour);
        painter.setPen(unlearnable ? colour : faint);
        painter.drawText(QRectF(onBars(degree - 1, barsY_.low), QPointF(onBars(degree + 1, 0).x(), height() - 1)),
                         Qt::AlignCenter, QString::number(degree));
    }
    painter.setPen(QPen(accent, 1.2 * zoom()));
    for (int handle = 0; handle < handles(); ++handle) {
        const bool chosen = handle == handle_ && hasFocus();
        painter.setBrush(chosen ? palette().text() : palette().base());
        // Squares, so that nobody takes them for samples.
        const QPointF corner = 2.4 * zoom() * QPointF(1, 1);
        if (handle < knots() || chosen)
            painter.drawRect(QRectF(handlePosition(handle) - corner, handlePosition(handle) + corner));
    }
}

void SketchPad::mousePressEvent(QMouseEvent* event) {
    if (handles() == 0 || event->button() != Qt::LeftButton) return;
    const auto distance = [&](int handle) {
        const QPointF gap = handlePosition(handle) - event->position();
        return std::abs(gap.x()) + (handle < knots() ? 0.1 * std::abs(gap.y()) : 0);
    };
    const bool onKnots = sketch_.bars.empty() || event->position().x() < barsBox().left() - 4;
    handle_ = std::ranges::min(std::views::iota(onKnots ? 0 : knots(), onKnots ? knots() : handles()), {}, distance);
    dragging_ = true;
    update();
}

void SketchPad::mouseMoveEvent(QMouseEvent* event) {
    if (dragging_) moveHandle(event->position());
}

void SketchPad::mouseReleaseEvent(QMouseEvent* /*event*/) {
    dragging_ = false;
    document_.endGesture();
    if (pending_) showSketch(*std::exchange(pending_, std::nullopt));
}

void SketchPad::keyPressEvent(QKeyEvent* event) {
    if (handles() == 0) return event->ignore();
    if (event->key() == Qt::Key_Left || event->key() == Qt::Key_Right) {
        handle_ = (handle_ + handles() + (event->key() == Qt::Key_Left ? -1 : 1)) % handles();
        update();
    } else if (event->key() == Qt::Key_Up || event->key() == Qt::Key_Down) {
        moveHandle(handlePosition(handle_) + QPointF(0, (event->key() == Qt::Key_Up ? -0.08 : 0.08) * height()));
        document_.endGesture();
    } else {
        event->ignore();
    }
}

void SketchPad::moveHandle(const QPointF& to) {
    if (handle_ >= handles()) return;
    const bool knot = handle_ < knots();
    const QRectF box = knot ? shapeBox() : barsBox();
    const Axis& axis = knot ? shapeY_ : barsY_;
    double value = axis.value_at((box.bottom() - to.y()) / box.height());
    if (std::abs(value) < 0.03 * (axis.high - axis.low)) value = 0;  // Snaps to zero.
    if (knot) {
        sketch_.move_knot(handle_, {shapeX_.value_at((to.x() - box.left()) / box.width()), value});
    } else {
        sketch_.bars[handle_ - knots()] = value;
    }
    document_.set({{"truth", knot ? sketch_.knots_formula() : sketch_.bars_formula()},
                   {"truth_as", "f"},
                   {"drop_below", 0.0},
                   {"normalize", false}},
                  Document::Step::gesture);
    update();
}

}  // namespace descent
