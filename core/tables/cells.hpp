// Interprets one field of a table as a number, a missing value or a date.
#pragma once

#include <cmath>
#include <string_view>

namespace descent {

/// A field's value under each of the two conventions for decimals. It is NaN if the text is no number under that one.
struct CellNumber {
    double with_point = NAN;  ///< With a decimal point. Commas may group the thousands.
    double with_comma = NAN;  ///< With a decimal comma. Points may group the thousands.
    bool is_bound = false;    ///< As in <0.5 and 3+.

    [[nodiscard]] bool any() const { return !std::isnan(with_point) || !std::isnan(with_comma); }
};

/// Accepts signs, exponents, grouped thousands, a currency symbol, percent, bounds such as <0.5, and the accountants'
/// (35) for −35 and $- for zero.
CellNumber cell_number(std::string_view text);
/// Whether the text is empty or a usual mark for a missing value, such as NA, null or ?.
bool marks_missing(std::string_view text);
/// Whether the text consists only of the signs +, - and *.
bool is_sign(std::string_view text);
/// Whether the text looks like a date or a time of day.
bool looks_like_date(std::string_view text);

}  // namespace descent
