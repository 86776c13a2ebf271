#include "core/base/text/value.hpp"

#include <fast_float/fast_float.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <cmath>

namespace descent {

std::string number_text(double number) {
    return fmt::format("{}", number);
}

std::string trimmed(std::string_view text) {
    const std::size_t first = text.find_first_not_of(" \t\r\n");
    if (first == std::string_view::npos) return {};
    return std::string(text.substr(first, text.find_last_not_of(" \t\r\n") - first + 1));
}

std::optional<double> plain_number(std::string_view text) {
    double number = 0;
    const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc{} || end != text.data() + text.size() || !std::isfinite(number)) return std::nullopt;
    // Before version 4, fast_float silently turns a number that is too small into zero.
    if (number == 0 && text.find_first_of("123456789") < text.find_first_of("eE")) return std::nullopt;
    return number;
}

std::optional<double> read_number(std::string text) {
    text = trimmed(text);
    boost::algorithm::replace_all(text, "−", "-");
    std::erase(text, '_');
    if (text.starts_with('+')) text.erase(0, 1);
    return plain_number(text);
}

double rounded_to_digits(double number, int digits) {
    return plain_number(fmt::format("{:.{}g}", number, digits)).value_or(0);
}

std::string brief_text(const Value& value, const std::vector<Value>& others) {
    const auto rounded = [](Value any, int digits) {
        const auto round = [digits](double& number) {
            if (number == std::floor(number) || rounded_to_digits(number, 6) == number) return;
            number = rounded_to_digits(number, digits);
        };
        if (auto* number = std::get_if<double>(&any)) round(*number);
        if (auto* list = std::get_if<std::vector<double>>(&any)) std::ranges::for_each(*list, round);
        return any;
    };
    for (int digits = 3;; ++digits) {
        const Value brief = rounded(value, digits);
        const auto confused = [&](const Value& other) { return other != value && rounded(other, digits) == brief; };
        if (brief == value || std::ranges::none_of(others, confused)) return value_text(brief);
    }
}

std::string value_text(const Value& value) {
    if (const auto* flag = std::get_if<bool>(&value)) return *flag ? "true" : "false";
    if (const auto* number = std::get_if<double>(&value)) return number_text(*number);
    if (const auto* word = std::get_if<std::string>(&value)) return *word;
    if (const auto* rows = std::get_if<NumberRows>(&value)) return rows->text();
    if (const auto* names = std::get_if<std::vector<std::string>>(&value))
        return fmt::format("[{}]", fmt::join(*names, ", "));
    return fmt::format("[{}]", fmt::join(std::get<std::vector<double>>(value), ", "));
}

}  // namespace descent
