// The colours and sizes with which a figure is painted.
#pragma once

#include <QFont>
#include <QPen>
#include <QSizeF>

#include "core/figure/figure.hpp"

namespace descent {

struct PlotStyle {
    bool dark = false;
    int fontPixels = 13;
    double lineWidth = 2;

    [[nodiscard]] QColor background() const { return dark ? QColor(0x1b, 0x1e, 0x24) : QColor(Qt::white); }
    [[nodiscard]] QColor grid(bool major) const;
    [[nodiscard]] QColor colour(const Stroke& stroke) const;
    [[nodiscard]] QPen pen(const Stroke& stroke) const;
    [[nodiscard]] QFont font(double scale = 1, bool bold = false) const;
    bool operator==(const PlotStyle&) const = default;
};

/// The text with line breaks that keep it within the width. If it is then too high, its middle gives way, since labels
/// mostly differ at their ends.
QString fitted(const QString& text, const QFont& font, const QSizeF& room);

/// Users' text, less the control characters that XML forbids. It is only ever painted as plain text.
QString paintable(const std::string& text);

}  // namespace descent
