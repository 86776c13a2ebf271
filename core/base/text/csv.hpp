// Text as one field of a CSV file.
#pragma once

#include <string>

namespace descent {

/// Returns the text as a CSV field, quoted if necessary. Text that a spreadsheet would run as a formula, such as "=A1",
/// gets a leading apostrophe.
std::string csv_text(const std::string& text, char separator = ',');

}  // namespace descent
