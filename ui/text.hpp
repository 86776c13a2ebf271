// Between the core's UTF-8 and Qt's strings.
#pragma once

#include <QString>
#include <string>

namespace descent {

inline QString qt(const std::string& text) {
    return QString::fromStdString(text);
}

/// For places where Qt guesses at markup, such as tooltips: the text stays as typed, and wraps.
inline QString asRichText(const QString& text) {
    return "<p>" + text.toHtmlEscaped().replace('\n', "<br>") + "</p>";
}

}  // namespace descent
