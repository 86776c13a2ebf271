// The value of a setting, and conversions between numbers and text that do not depend on the locale.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/base/text/number_rows.hpp"

namespace descent {

using Value = std::variant<bool, double, std::string, std::vector<double>, std::vector<std::string>, NumberRows>;

/// New values for some settings, by key. Settings that are not listed keep their values.
using Overrides = std::map<std::string, Value>;

/// The shortest text that reads back as the same number.
std::string number_text(double number);
/// Parses a number spelt as in C. Returns nothing unless the whole text is one finite number that a double can hold.
std::optional<double> plain_number(std::string_view text);

/// Like plain_number, but also accepts surrounding blanks, +3, 1_000 and a Unicode minus.
std::optional<double> read_number(std::string text);
/// Rounds to that many significant digits. Returns 0 if the result is not finite.
double rounded_to_digits(double number, int digits);
inline double number_or_zero(const Value& value) {
    return std::holds_alternative<double>(value) ? std::get<double>(value) : 0;
}
std::string value_text(const Value& value);
/// Returns a short text of the value for a label. A number of up to six significant digits was probably typed, and
/// stays as it is. A longer one is rounded to the fewest digits, at least three, that tell it from `others`.
std::string brief_text(const Value& value, const std::vector<Value>& others);
std::string trimmed(std::string_view text);

}  // namespace descent
