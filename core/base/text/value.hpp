// The value of a setting, and numbers as text that no locale can change.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace descent {

using Value = std::variant<bool, double, std::string, std::vector<double>, std::vector<std::string>>;

/// Settings by key; those left out keep the value that they would have had.
using Overrides = std::map<std::string, Value>;

/// The shortest text that reads back as the same number.
std::string number_text(double number);
/// Empty unless the whole text is one finite number, spelt as in C, that a double can hold.
std::optional<double> plain_number(std::string_view text);

/// Takes 1e5, +3, 1_000 and a Unicode minus. Empty unless the whole text is one finite number.
std::optional<double> read_number(std::string text);
inline double number_or_zero(const Value& value) {
    return std::holds_alternative<double>(value) ? std::get<double>(value) : 0;
}
std::string value_text(const Value& value);
/// For labels. A number that looks typed stays as it is; a longer one gets as few digits as tell it from the others.
std::string brief_text(const Value& value, const std::vector<Value>& others);
std::string trimmed(std::string_view text);

}  // namespace descent
