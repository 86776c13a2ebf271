#include "core/settings/setting.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/trim_all.hpp>
#include <cmath>
#include <filesystem>

#include "core/base/text/spelling.hpp"
#include "core/formula/evaluator.hpp"
#include "core/formula/formula_tokens.hpp"
#include "core/tables/records.hpp"
#include "core/tables/table.hpp"

namespace descent {
namespace {

[[noreturn]] void refuse(const Setting& setting, const Value& value, const std::string& hint = {}) {
    throw InputError(
        fmt::format("{} must be {}, not {}.{}", setting.key, setting.rule(), in_quotes(value_text(value)), hint));
}

/// Reads "[0.1, 1]" or "0.1, 1". Text such as "1,5" may have a decimal comma, and so is not read as a list.
std::optional<std::vector<double>> read_list(std::string text, std::size_t longest = longest_list) {
    if (text.starts_with('[') && text.ends_with(']')) {
        text = text.substr(1, text.size() - 2);
    } else if (std::ranges::count(text, ',') == 1 && text.find_first_not_of("0123456789,") == std::string::npos) {
        return std::nullopt;
    }
    std::vector<double> numbers;
    for (std::size_t first = 0; first <= text.size() && numbers.size() <= longest;) {
        const std::size_t end = std::min(text.find(',', first), text.size());
        const auto number = read_number(text.substr(first, end - first));
        if (!number) return std::nullopt;
        numbers.push_back(*number);
        first = end + 1;
    }
    return numbers;
}

/// Returns a formula in other settings (a link) as text, and any other formula as its number.
Value from_formula_text(const Setting& setting, const std::string& typed, const std::string& text) {
    const bool calculates = text.find_first_of("*/^(") != std::string::npos;
    try {
        const Formula formula = read_link(text, setting.linkable);
        if (!formula.settings.empty()) return text;
        if (const auto number = setting.from_formula(Evaluator(formula)({})); number && calculates) return *number;
    } catch (const FormulaError& error) {
        const std::string word = did_you_mean(text, setting.words);
        if (text.find(',') != std::string::npos && text.find('(') == std::string::npos)
            refuse(setting, typed, " Write numbers with a decimal point and no commas.");
        if (!word.empty()) refuse(setting, typed, word);
        if (calculates || text.find_first_of("+-", 1) != std::string::npos)
            refuse(setting, typed, " As a formula: " + with_full_stop(error.cause));
    }
    refuse(setting, typed);
}

/// Accepts a list, a single name, or typed text such as "a, b" and "[a, b]".
std::vector<std::string> as_names(const Value& value) {
    if (const auto* names = std::get_if<std::vector<std::string>>(&value)) return *names;
    std::string text = trimmed(value_text(value));
    if (text.starts_with('[') && text.ends_with(']')) text = text.substr(1, text.size() - 2);
    std::vector<std::string> names;
    for (Records records(text, ','); records.next();) {
        for (std::string_view name : records.fields()) {
            if (name.size() > 1 && name.starts_with('\'') && name.ends_with('\''))
                name = name.substr(1, name.size() - 2);
            if (!name.empty()) names.push_back(field_text(name));
        }
    }
    return names;
}

/// Reads typed rows such as "[[0, 1], [0.5, 2]]". Returns nothing if the text is anything else.
std::optional<NumberRows> read_rows(std::string text) {
    // Blanks may stand around the brackets and commas. One between two numbers stays, and is then refused.
    std::ranges::replace_if(text, [](char letter) { return letter == '\t' || letter == '\r' || letter == '\n'; }, ' ');
    boost::algorithm::trim_all(text);
    for (const std::string sign : {"[", "]", ","}) {
        for (const std::string& padded : {" " + sign, sign + " "}) boost::algorithm::replace_all(text, padded, sign);
    }
    if (text.empty() || text == "[]" || lower_case(text) == "none") return NumberRows();
    if (!text.starts_with("[[") || !text.ends_with("]]")) return std::nullopt;
    std::vector<NumberRows::Row> rows;
    for (std::size_t first = 1; first < text.size();) {
        const std::size_t end = std::min(text.find("],", first), text.size() - 2) + 1;
        auto row = read_list(text.substr(first, end - first), SIZE_MAX);
        if (!row || text[first] != '[') return std::nullopt;
        rows.push_back(std::move(*row));
        first = end + 1;
    }
    return NumberRows(std::move(rows));
}

NumberRows as_rows(const Setting& setting, const Value& value) {
    const auto* given = std::get_if<NumberRows>(&value);
    const std::optional<NumberRows> rows = given != nullptr ? *given : read_rows(value_text(value));
    if (!rows) refuse(setting, value);
    if (rows->size() > most_rows_of_setting)
        throw InputError(fmt::format("{} may have at most {} rows, and has {}: read larger data from a file.",
                                     setting.key, most_rows_of_setting, rows->size()));
    for (int k = 0; k < rows->size(); ++k) {
        const NumberRows::Row& row = rows->rows()[k];
        const auto in_range = [&](double number) { return std::abs(number) <= setting.range.most; };
        if (row.size() < 2 || row.size() != rows->rows().front().size() || !std::ranges::all_of(row, in_range))
            throw InputError(
                fmt::format("row {} of {} is {}. All rows must have the same length, at least two, "
                            "and every number must be within ±{:g}.",
                            k + 1, setting.key, in_quotes(value_text(row)), setting.range.most));
    }
    return *rows;
}

Value from_text(const Setting& setting, const std::string& typed) {
    std::string text = lower_case(trimmed(typed));
    if (std::ranges::find(setting.words, text) != setting.words.end()) return text;
    if (setting.kind == Setting::Kind::flag) {
        if (text == "true" || text == "yes" || text == "on" || text == "1") return true;
        if (text == "false" || text == "no" || text == "off" || text == "0") return false;
    }
    if (setting.numeric()) {
        if (const auto number = read_number(text)) return *number;
        if (const auto numbers = read_list(text); numbers && !setting.tuned_by.empty()) return *numbers;
        return from_formula_text(setting, typed, text);
    }
    refuse(setting, typed, did_you_mean(text, setting.words));
}

bool allowed(const Setting& setting, double number) {
    return setting.numeric() && number >= setting.range.least && number <= setting.range.most &&
           (setting.kind == Setting::Kind::real || number == std::floor(number));
}

}  // namespace

const Value& Setting::default_for(const std::string& model) const {
    const auto own = model_defaults.find(model);
    return own != model_defaults.end() ? own->second : fallback;
}

Value Setting::identity_of(const Value& value) const {
    const auto* rows = std::get_if<NumberRows>(&value);
    return rows != nullptr && !rows->empty() ? hash_of(rows->text()) : shown(value);
}

Value Setting::shown(const Value& value) const {
    if (const auto* rows = std::get_if<NumberRows>(&value))
        return rows->empty() ? "random" : fmt::format("{} given row{}", rows->size(), rows->size() == 1 ? "" : "s");
    return kind == Kind::path ? std::filesystem::path(value_text(value)).filename().string() : value;
}

std::string Setting::symbol_in(const Problem& problem) const {
    return symbol_for != nullptr ? symbol_for(problem) : symbol;
}

std::string Setting::title(const Problem& problem, const std::string& model) const {
    const std::string& called = model_names.contains(model) ? model_names.at(model) : name;
    return numeric() && !symbol.empty() ? called + " " + symbol_in(problem) : called;
}

std::string Setting::rule() const {
    if (kind == Kind::flag) return "true or false";
    if (kind == Kind::formula) return fmt::format("a formula of at most {} characters", longest_formula);
    if (kind == Kind::text) return "text";
    if (kind == Kind::path) return "a file's path";
    if (kind == Kind::names) return "a list of names or numbers";
    if (kind == Kind::rows) return "rows of numbers, such as [[0, 1], [0.5, 2]]";
    if (kind == Kind::choice) return "one of " + joined(words, ", ");
    std::string text =
        fmt::format("a {} from {:g} to {:g}", kind == Kind::whole ? "whole number" : "number", range.least, range.most);
    for (const std::string& word : words) text += ", or " + word;
    if (tuned_by.empty()) return text;
    const std::string models = tuned_by.size() > 3 ? "" : "for " + listed(tuned_by) + " ";
    return text + fmt::format(", or {}a list of up to {}", models, longest_list);
}

bool Setting::is_link(const Value& value) const {
    const auto* text = std::get_if<std::string>(&value);
    return text != nullptr && numeric() && std::ranges::count(words, *text) == 0;
}

std::optional<double> Setting::from_formula(double result) const {
    const double number = (kind == Kind::whole ? std::round(result) : result) + 0.0;
    return allowed(*this, number) ? std::optional(number) : std::nullopt;
}

Value Setting::checked(const Value& value) const {
    if (kind == Kind::rows) return as_rows(*this, value);
    if (std::holds_alternative<NumberRows>(value)) refuse(*this, value);
    const auto* text = std::get_if<std::string>(&value);
    if (kind == Kind::formula) {
        if (std::holds_alternative<double>(value)) return value_text(value);
        if (text == nullptr) refuse(*this, value);
        formula_tokens(*text);
        return value;
    }
    if (kind == Kind::names && !std::holds_alternative<bool>(value)) return as_names(value);
    if (kind == Kind::text || kind == Kind::path) {
        std::string plain = value_text(value);
        if ((text == nullptr && !std::holds_alternative<double>(value)) || plain.size() > 4096 ||
            plain.find('\0') != std::string::npos)
            refuse(*this, value);
        return plain;
    }
    const bool has_text = text != nullptr || std::holds_alternative<std::vector<std::string>>(value);
    Value typed = has_text ? from_text(*this, value_text(value)) : value;
    if (const auto* numbers = std::get_if<std::vector<double>>(&typed)) {
        const bool fine = !tuned_by.empty() && !numbers->empty() && numbers->size() <= longest_list &&
                          std::ranges::all_of(*numbers, [&](double number) { return allowed(*this, number); });
        if (!fine) refuse(*this, value);
    } else if (const auto* number = std::get_if<double>(&typed)) {
        if (kind == Kind::flag && (*number == 0 || *number == 1)) return *number == 1;
        if (!allowed(*this, *number)) refuse(*this, value);
        return *number + 0.0;  // A negative zero becomes zero.
    } else if (std::holds_alternative<bool>(typed) && kind != Kind::flag) {
        refuse(*this, value);
    }
    return typed;
}

}  // namespace descent
