#include "ui/theme.hpp"

#include <QApplication>
#include <QFontInfo>
#include <QPainter>
#include <QProxyStyle>
#include <QScreen>
#include <QStyleOption>
#include <QStyleOptionTab>
#include <QToolTip>
#include <algorithm>

namespace descent {
namespace {

bool darkApplied = false;

/// Qt's Fusion style marks a tick box, the selected tab and a pressed button by darker shades, which cannot be seen in
/// a dark window. This style adds outlines and the accent colour.
class Style : public QProxyStyle {
public:
    Style() : QProxyStyle("fusion") {}

    void drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                     const QWidget* widget) const override {
        const auto* tab = qstyleoption_cast<const QStyleOptionTab*>(option);
        if (tab == nullptr || (element != CE_TabBarTabShape && element != CE_TabBarTabLabel))
            return QProxyStyle::drawControl(element, option, painter, widget);
        const bool chosen = tab->state.testFlag(State_Selected);
        const QColor accent = tab->palette.color(QPalette::Link);
        if (element == CE_TabBarTabLabel) {
            QStyleOptionTab label = *tab;
            if (chosen) label.palette.setColor(QPalette::WindowText, accent);
            return QProxyStyle::drawControl(element, &label, painter, widget);
        }
        if (chosen || tab->state.testFlag(State_MouseOver)) painter->fillRect(tab->rect, tab->palette.base());
        if (chosen) painter->fillRect(tab->rect.adjusted(0, tab->rect.height() - 3, 0, 0), accent);
    }

    int pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const override {
        const bool icon = metric == PM_ToolBarIconSize || metric == PM_ButtonIconSize;
        return icon ? QFontMetrics(QApplication::font()).height() + 2
                    : QProxyStyle::pixelMetric(metric, option, widget);
    }

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override {
        QProxyStyle::drawPrimitive(element, option, painter, widget);
        if (element == PE_PanelButtonTool && option->state.testFlag(State_On)) {
            QColor tint = option->palette.color(QPalette::Link);
            tint.setAlpha(60);
            painter->fillRect(option->rect.adjusted(1, 1, -1, -1), tint);
        }
        if (element != PE_IndicatorCheckBox || !darkTheme()) return;
        painter->save();
        painter->setPen(
            option->palette.color(option->state.testFlag(State_HasFocus) ? QPalette::Link : QPalette::PlaceholderText));
        painter->setBrush(Qt::NoBrush);
        painter->drawRect(option->rect.adjusted(0, 0, -1, -1));
        painter->restore();
    }
};

/// A projector's picture has the same size on the wall whatever its resolution, so a screen with more pixels needs
/// larger fonts and lines. Returns that factor, from 1 to 1.5.
double projectorZoom() {
    return std::clamp(QGuiApplication::primaryScreen()->size().height() / 800.0, 1.0, 1.5);
}

QPalette paletteFor(bool dark) {
    const auto pick = [dark](QRgb light, QRgb night) { return QColor(dark ? night : light); };
    QPalette palette(pick(0xf1f3f5, 0x333944), pick(0xf4f5f7, 0x252a32));
    const QColor text = pick(0x1f2328, 0xe6e8eb);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText,
                            QPalette::HighlightedText}) {
        palette.setColor(role, text);
        palette.setColor(QPalette::Disabled, role, pick(0x9aa1ab, 0x737b87));
    }
    palette.setColor(QPalette::Base, PlotStyle{dark}.background());
    palette.setColor(QPalette::AlternateBase, pick(0xf6f8fa, 0x22262d));
    palette.setColor(QPalette::ToolTipBase, pick(0xffffff, 0x333944));
    palette.setColor(QPalette::Mid, pick(0xc9ced6, 0x4a5260));
    palette.setColor(QPalette::Highlight, pick(0x9ccbee, 0x2d6a96));
    palette.setColor(QPalette::Link, pick(0x0064a0, 0x6cb8ec));
    palette.setColor(QPalette::BrightText, pick(0xb84a00, 0xf5a062));
    palette.setColor(QPalette::PlaceholderText, pick(0x6b7280, 0x9aa3af));
    return palette;
}

}  // namespace

void applyTheme(bool dark, bool presenting) {
    static const QFont normal = QApplication::font();
    darkApplied = dark;
    if (dynamic_cast<Style*>(QApplication::style()) == nullptr) QApplication::setStyle(new Style);
    QApplication::setPalette(paletteFor(dark));
    QToolTip::setPalette(paletteFor(dark));
    QFont font = normal;
    font.setPointSizeF(QFontInfo(normal).pointSizeF() * 1.4 * projectorZoom());
    QApplication::setFont(presenting ? font : normal);
}

bool darkTheme() {
    return darkApplied;
}

PlotStyle screenPlotStyle(bool presenting) {
    return {darkTheme(), QFontInfo(QApplication::font()).pixelSize() + (presenting ? 3 : 1),
            presenting ? 3.8 * projectorZoom() : 2.2};
}

}  // namespace descent
