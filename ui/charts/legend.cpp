#include "ui/charts/legend.hpp"

#include <array>

#include "ui/charts/panel_painter.hpp"

namespace descent {
namespace {

constexpr double sampleEms = 2.6;
constexpr double gapEms = 0.45;
constexpr int beside = Qt::TextDontClip | Qt::AlignLeft | Qt::AlignVCenter;

}  // namespace

Legend::Legend(std::vector<LegendEntry> entries, const PlotStyle& style, bool column, double width, double height)
    : entries_(std::move(entries)), style_(style) {
    constexpr std::array<std::pair<double, int>, 6> scalesAndLines = {
        {{0.94, 8}, {0.85, 8}, {0.75, 8}, {0.75, 4}, {0.75, 2}, {0.75, 1}}};
    for (const auto& [scale, lines] : scalesAndLines) {
        font_ = style.font(scale);
        arrange(column, width, lines);
        if (size_.height() <= height) return;
    }
    // What still does not fit is counted, not silently left out.
    const auto total = entries_.size();
    whole_ = total < 2;
    while (entries_.size() > 1 && size_.height() > height) {
        entries_.pop_back();
        entries_.back() = {
            "and " + std::to_string(total - entries_.size() + 1) + " more", Mark::Kind::line, {ink, 0, 1, 0}};
        arrange(column, width, 1);
    }
}

void Legend::arrange(bool column, double width, int lines) {
    const QFontMetricsF metrics(font_);
    const double em = font_.pixelSize();
    const double lead = (sampleEms + gapEms) * em;
    places_.clear();
    texts_.clear();
    size_ = {0, 0};
    QPointF next;
    for (const LegendEntry& entry : entries_) {
        texts_.append(
            fitted(paintable(entry.label), font_, {std::max(em, width - lead - 1), lines * metrics.lineSpacing()}));
        const QSizeF text = metrics.size(0, texts_.back());
        const QSizeF own(lead + text.width() + 1, text.height() + 0.2 * em);
        if (column || next.x() + own.width() > width) next = {0, size_.height()};
        places_.emplace_back(next, own);
        size_ = size_.expandedTo({places_.back().right(), places_.back().bottom()});
        next.rx() += own.width() + 1.2 * em;
    }
}

void Legend::paint(QPainter& painter, const QPointF& topLeft, bool boxed) const {
    const double em = font_.pixelSize();
    if (boxed && !entries_.empty()) {
        QColor paper = style_.background();
        paper.setAlphaF(0.88F);
        painter.setBrush(paper);
        painter.setPen(QPen(style_.grid(true), style_.lineWidth / 2));
        painter.drawRect(QRectF(topLeft, size_).adjusted(-0.4 * em, -0.2 * em, 0.4 * em, 0.2 * em));
    }
    painter.setFont(font_);
    for (std::size_t k = 0; k < entries_.size(); ++k) {
        const LegendEntry& entry = entries_[k];
        const QRectF place = places_[k].translated(topLeft);
        const QPointF middle(place.left() + sampleEms * em / 2, place.center().y());
        switch (entry.kind) {
            case Mark::Kind::dots:
                PanelPainter::paintMarker(painter, Shape::Kind::dots, middle, entry.stroke, style_);
                break;
            case Mark::Kind::failures:
                PanelPainter::paintMarker(painter, Shape::Kind::crosses, middle, entry.stroke, style_);
                break;
            case Mark::Kind::rug:
                PanelPainter::paintMarker(painter, Shape::Kind::ticks, middle + QPointF(0, 0.3 * em), entry.stroke,
                                          style_);
                break;
            case Mark::Kind::bars:
                painter.fillRect(QRectF(middle - QPointF(0.6, 0.4) * em, QSizeF(1.2, 0.8) * em),
                                 style_.colour(entry.stroke));
                break;
            default:
                painter.setPen(style_.pen(entry.stroke));
                painter.drawLine(middle - QPointF(sampleEms * em / 2, 0), middle + QPointF(sampleEms * em / 2, 0));
        }
        painter.setPen(style_.colour({ink}));
        painter.drawText(place.adjusted((sampleEms + gapEms) * em, 0, 0, 0), beside, texts_[static_cast<qsizetype>(k)]);
    }
}

}  // namespace descent
