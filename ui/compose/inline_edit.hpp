// A text box that opens over the words that it edits.
#pragma once

#include <QRect>
#include <functional>
#include <string>

class QWidget;

namespace descent {

/// It closes on Escape, or once `commit` accepts its text; refused text stays to be mended. Only one is open at a time.
void editInline(QWidget* over, const QRect& words, const std::string& text, const QString& hint,
                const std::function<bool(const std::string&)>& commit);
/// Without committing.
void closeInlineEdit();

}  // namespace descent
