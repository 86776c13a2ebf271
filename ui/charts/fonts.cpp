#include "ui/charts/fonts.hpp"

#include <QDir>
#include <QFontDatabase>
#include <QFontInfo>
#include <QFontMetricsF>
#include <QGuiApplication>
#include <map>

#include "ui/text.hpp"

namespace descent {

QString fontFamily(bool serif) {
    return serif ? "DejaVu Serif" : "DejaVu Sans";
}

QString fontFile(const Type& type, bool serif) {
    const char* face = type.bold ? "-Bold" : !type.italic ? "" : serif ? "-Italic" : "-Oblique";
    return ":/fonts/" + fontFamily(serif).remove(' ') + face + ".ttf";
}

void loadBundledFonts() {
    [[maybe_unused]] static const bool loaded = [] {
        // Does the system lack fonts? Listing its font families would load them all, so only the default font is
        // checked.
        const bool noOthers = QFontInfo(QGuiApplication::font()).family().isEmpty();
        for (const QFileInfo& file : QDir(":/fonts").entryInfoList())
            QFontDatabase::addApplicationFont(file.filePath());
        if (noOthers) QGuiApplication::setFont(QFont(fontFamily(false), QGuiApplication::font().pointSize()));
        return true;
    }();
}

QFont figureFont(const Type& type, bool serif) {
    loadBundledFonts();
    // The serif family lacks some symbols, which then come from the sans-serif one.
    QFont font(QStringList{fontFamily(serif), fontFamily(false)});
    font.setPixelSize(type.size);
    font.setBold(type.bold);
    font.setItalic(type.italic);
    // Without horizontal hinting, the width of text scales exactly with an export's size.
    font.setHintingPreference(QFont::PreferVerticalHinting);
    return font;
}

Measure measureIn(bool serif) {
    return [serif](const std::string& text, const Type& type) {
        constexpr std::size_t mostKept = 20000;
        static std::map<std::tuple<std::string, Type, bool>, double> widths;
        if (widths.size() > mostKept) widths.clear();
        const auto [entry, isNew] = widths.try_emplace({text, type, serif});
        if (isNew) entry->second = QFontMetricsF(figureFont(type, serif)).horizontalAdvance(qt(text));
        return entry->second;
    };
}

}  // namespace descent
