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
        // Asking for the families would load every one, where the default font's is enough.
        const bool noOthers = QFontInfo(QGuiApplication::font()).family().isEmpty();
        for (const QFileInfo& file : QDir(":/fonts").entryInfoList())
            QFontDatabase::addApplicationFont(file.filePath());
        if (noOthers) QGuiApplication::setFont(QFont(fontFamily(false), QGuiApplication::font().pointSize()));
        return true;
    }();
}

QFont figureFont(const Type& type, bool serif) {
    loadBundledFonts();
    // The serif family lacks some symbols.
    QFont font(QStringList{fontFamily(serif), fontFamily(false)});
    font.setPixelSize(type.size);
    font.setBold(type.bold);
    font.setItalic(type.italic);
    font.setHintingPreference(QFont::PreferVerticalHinting);  // Widths then scale with an export.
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
