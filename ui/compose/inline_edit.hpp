// A text box that opens over the text that it edits.
#pragma once

#include <QRect>
#include <functional>
#include <string>

class QWidget;

namespace descent {

/// Opens the box on the widget `over`, centred on the rectangle `words`. It closes on Escape, or once `commit` returns
/// true. Text that is refused stays in the box to be corrected. Only one box is open at a time.
void editInline(QWidget* over, const QRect& words, const std::string& text, const QString& hint,
                const std::function<bool(const std::string&)>& commit);
/// Closes the open box, if there is one, and discards its text.
void closeInlineEdit();

}  // namespace descent
