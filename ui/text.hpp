// Converts the core's UTF-8 strings for Qt.
#pragma once

#include <QString>
#include <string>

namespace descent {

inline QString qt(const std::string& text) {
    return QString::fromStdString(text);
}

/// Returns the text as escaped HTML. It is for places where Qt guesses whether a string is markup, such as tooltips:
/// the text then appears as it was typed, and wraps.
inline QString asRichText(const QString& text) {
    return "<p>" + text.toHtmlEscaped().replace('\n', "<br>") + "</p>";
}

}  // namespace descent
