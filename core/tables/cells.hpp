// What one field of a table says.
#pragma once

#include <cmath>
#include <string_view>

namespace descent {

/// NaN under a convention by which the text is no number.
struct CellNumber {
    double with_point = NAN;  ///< Commas may group the thousands.
    double with_comma = NAN;  ///< Points may.
    bool is_bound = false;    ///< As in <0.5 and 3+.

    [[nodiscard]] bool any() const { return !std::isnan(with_point) || !std::isnan(with_comma); }
};

/// Takes signs, exponents, grouped thousands, a currency's symbol, an accountant's brackets and $-, percent, and
/// bounds.
CellNumber cell_number(std::string_view text);
bool marks_missing(std::string_view text);
/// Such as +, - and ***.
bool is_sign(std::string_view text);
/// A date or a time of day.
bool looks_like_date(std::string_view text);

}  // namespace descent
