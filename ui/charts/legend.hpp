// The legend. Qt Charts' own elides names, and its samples are too short to tell dashes apart.
#pragma once

#include <QPainter>
#include <QStringList>

#include "ui/charts/plot_style.hpp"

namespace descent {

class Legend {
public:
    Legend() = default;
    /// In rows no wider than `width`, or in one column; the type shrinks a little if it would be taller than `height`.
    Legend(std::vector<LegendEntry> entries, const PlotStyle& style, bool column, double width, double height);

    [[nodiscard]] QSizeF size() const { return size_; }
    /// Whether every entry had room.
    [[nodiscard]] bool whole() const { return whole_; }
    void paint(QPainter& painter, const QPointF& topLeft, bool boxed) const;

private:
    void arrange(bool column, double width, int lines);

    std::vector<LegendEntry> entries_;
    PlotStyle style_;
    QFont font_;
    std::vector<QRectF> places_;
    QStringList texts_;
    QSizeF size_{0, 0};
    bool whole_ = true;
};

}  // namespace descent
