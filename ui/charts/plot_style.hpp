// The colours and sizes with which a figure is painted.
#pragma once

#include <QFont>
#include <QPen>

#include "core/plot/figure/figure.hpp"

namespace descent {

struct PlotStyle {
    bool dark = false;
    int fontPixels = 13;
    double lineWidth = 2;
    bool serif = false;
    bool transparent = false;

    [[nodiscard]] QColor background() const { return colour({paper}); }
    [[nodiscard]] QColor colour(const Stroke& stroke) const;
    [[nodiscard]] QPen pen(const Stroke& stroke) const;
    [[nodiscard]] QFont font(double scale = 1) const;
    bool operator==(const PlotStyle&) const = default;
};

inline QColor fromRgb(const Rgb& colour) {
    return {colour[0], colour[1], colour[2]};
}

}  // namespace descent
