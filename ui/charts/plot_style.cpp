#include "ui/charts/plot_style.hpp"

#include <QFontMetricsF>
#include <QGuiApplication>
#include <QTextLayout>
#include <cmath>

#include "ui/text.hpp"

namespace descent {

QColor PlotStyle::grid(bool major) const {
    if (dark) return major ? QColor(0x34, 0x39, 0x43) : QColor(0x24, 0x28, 0x2f);
    return major ? QColor(0xdf, 0xe3, 0xe8) : QColor(0xf3, 0xf4, 0xf6);
}

QColor PlotStyle::colour(const Stroke& stroke) const {
    QColor out;
    if (stroke.colour == ink) {
        out = dark ? QColor(0xe6, 0xe8, 0xeb) : QColor(0x1f, 0x23, 0x28);
    } else if (stroke.colour == muted) {
        out = dark ? QColor(0x9a, 0xa3, 0xaf) : QColor(0x6b, 0x72, 0x80);
    } else {
        out = QColor(qt(stroke.colour));
        if (dark)
            out = QColor::fromHslF(out.hslHueF(), 0.85F * out.hslSaturationF(), std::max(out.lightnessF(), 0.56F));
    }
    out.setAlphaF(static_cast<float>(stroke.opacity));
    return out;
}

QPen PlotStyle::pen(const Stroke& stroke) const {
    QPen out(colour(stroke), lineWidth * stroke.width, Qt::SolidLine, Qt::FlatCap, Qt::RoundJoin);
    const std::vector<double>& dashes = dash_pattern(stroke.dash);
    if (!dashes.empty()) out.setDashPattern({dashes.begin(), dashes.end()});
    return out;
}

QFont PlotStyle::font(double scale, bool bold) const {
    QFont out = QGuiApplication::font();
    out.setPixelSize(qRound(fontPixels * scale));
    out.setBold(bold);
    out.setHintingPreference(QFont::PreferVerticalHinting);  // Widths then scale with an export.
    return out;
}

QString fitted(const QString& text, const QFont& font, const QSizeF& room) {
    const auto linesOf = [&](const QString& words) {
        QTextLayout layout(words, font);
        QTextOption option;
        option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
        layout.setTextOption(option);
        QStringList lines;
        layout.beginLayout();
        for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
            line.setLineWidth(room.width());
            lines.append(words.mid(line.textStart(), line.textLength()).trimmed());
        }
        layout.endLayout();
        return lines;
    };
    const QFontMetricsF metrics(font);
    const double most = std::max(1.0, std::floor(room.height() / metrics.lineSpacing() + 0.01));
    QStringList lines = linesOf(text);
    for (double share = 1; static_cast<double>(lines.size()) > most && share > 0.05; share *= 0.93)
        lines = linesOf(metrics.elidedText(text, Qt::ElideMiddle, share * most * room.width()));
    return lines.join('\n');
}

QString paintable(const std::string& text) {
    QString out = qt(text);
    for (QChar& letter : out) {
        if (letter.unicode() < 0x20 || letter.unicode() >= 0xFFFE) letter = u' ';
    }
    return out;
}

}  // namespace descent
