// Text as one field of a CSV file.
#pragma once

#include <string>

namespace descent {

/// Quotes where CSV needs it. Text that a spreadsheet would run as a formula gets a leading apostrophe.
std::string csv_text(const std::string& text, char separator = ',');

}  // namespace descent
