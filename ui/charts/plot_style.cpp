#include "ui/charts/plot_style.hpp"

#include "ui/charts/fonts.hpp"

namespace descent {

QColor PlotStyle::colour(const Stroke& stroke) const {
    QColor out = fromRgb(colour_on(stroke.colour, dark));
    out.setAlphaF(static_cast<float>(stroke.opacity));
    return out;
}

QPen PlotStyle::pen(const Stroke& stroke) const {
    QPen out(colour(stroke), lineWidth * stroke.width, Qt::SolidLine, Qt::FlatCap, Qt::RoundJoin);
    const std::vector<double>& dashes = dash_pattern(stroke.dash);
    if (!dashes.empty()) out.setDashPattern({dashes.begin(), dashes.end()});
    return out;
}

QFont PlotStyle::font(double scale) const {
    return figureFont(Type{fontPixels}.scaled(scale), serif);
}

}  // namespace descent
