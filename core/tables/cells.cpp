#include "core/tables/cells.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/erase.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <charconv>
#include <cstdint>
#include <regex>
#include <set>
#include <string>

#include "core/base/text/spelling.hpp"
#include "core/base/text/value.hpp"

namespace descent {
namespace {

double ungrouped_number(std::string_view text, char decimal) {
    double number = NAN;
    const char* const start = text.data();
    const char* const end = start + text.size();
    const auto read = fast_float::from_chars_advanced(
        start, end, number, fast_float::parse_options(fast_float::chars_format::general, decimal));
    return read.ec == std::errc{} && read.ptr == end && std::isfinite(number) ? number : NAN;
}

/// Reads a number with grouped digits, such as 1,234,567.8 or India's 12,34,567.8. Spaces and apostrophes may group
/// too.
double grouped_number(std::string_view text, char decimal, char group) {
    const std::string_view whole = text.substr(0, text.find(decimal));
    const std::array marks = {group, ' ', '\''};
    const std::string_view any_mark(marks.data(), marks.size());
    const std::size_t first = text.starts_with('-') ? 1 : 0;
    std::size_t mark = whole.find_first_of(any_mark);
    if (mark == std::string_view::npos || mark == first || mark > first + 3 || whole[first] == '0') return NAN;
    std::string digits(whole.substr(0, mark));
    while (mark != std::string_view::npos) {
        const std::size_t next = whole.find(whole[mark], mark + 1);
        const std::string_view part = whole.substr(mark + 1, next - mark - 1);
        if (part.size() != 3 && !(part.size() == 2 && next != std::string_view::npos && group == ',')) return NAN;
        if (part.find_first_not_of("0123456789") != std::string_view::npos) return NAN;
        digits += part;
        mark = next;
    }
    return ungrouped_number(digits.append(text.substr(whole.size())), decimal);
}

/// Reads a number that has no currency, percent sign or other decoration.
CellNumber bare_number(std::string_view text) {
    if (const double point = ungrouped_number(text, '.'); !std::isnan(point)) {
        const std::size_t dot = text.find('.');
        return {point, dot == std::string_view::npos ? point
                       : dot + 4 == text.size()      ? grouped_number(text, ',', '.')
                                                     : NAN};
    }
    const double comma = ungrouped_number(text, ',');
    return {grouped_number(text, '.', ','), std::isnan(comma) ? grouped_number(text, ',', '.') : comma};
}

/// East Asian keyboards type full-width digits and signs. In UTF-8 each is these two bytes and a third, which is 0x60
/// above the ASCII character. They are converted by hand, because Unicode's normalisation would also turn 10² into 102.
constexpr std::string_view full_width = "\xEF\xBC";

/// Reads a number such as "$1,200", "(35)", "12 %" or "<0.5".
CellNumber decorated_number(std::string text) {
    for (auto at = text.find(full_width); at != std::string::npos && at + 2 < text.size(); at = text.find(full_width))
        text.replace(at, 3, 1, static_cast<char>(static_cast<unsigned char>(text[at + 2]) - 0x60));
    for (const char* minus : {"−", "–"}) boost::algorithm::replace_all(text, minus, "-");
    for (const char* space : {"\u00A0", "\u202F", "\u2009"}) boost::algorithm::replace_all(text, space, " ");
    boost::algorithm::replace_all(text, "’", "'");
    const std::size_t with_currency = text.size();
    for (const char* currency : {"R$", "$", "€", "£", "¥", "₹"}) boost::algorithm::erase_first(text, currency);
    if (text.size() < with_currency && trimmed(text) == "-") return {0, 0};
    const std::size_t with_bound = text.size();
    for (const char* bound : {"<", ">", "≤", "≥"}) {
        if (text.starts_with(bound)) boost::algorithm::erase_first(text, bound);
    }
    if (text.ends_with('+')) text.pop_back();
    const bool is_bound = text.size() < with_bound;
    // Remove Python's list brackets, MATLAB's semicolon at a row's end, and a spreadsheet's ="…" or leading apostrophe.
    boost::algorithm::trim_if(text, boost::algorithm::is_any_of(" \t[];'=\""));
    if (text.starts_with('(') && text.ends_with(')')) text = "-" + trimmed(text.substr(1, text.size() - 2));
    const bool percent = text.ends_with('%');
    if (percent) text = trimmed(text.substr(0, text.size() - 1));
    if (text.starts_with('+')) text.erase(0, 1);
    if (text.starts_with("- ")) text.erase(1, 1);
    // Fortran writes the exponent of a double with D.
    for (const char* exponent : {"D+", "D-", "d+", "d-"})
        boost::algorithm::replace_first(text, exponent, std::string("e") + exponent[1]);
    const CellNumber number = bare_number(text);
    const double divisor = percent ? 100 : 1;
    return {number.with_point / divisor, number.with_comma / divisor, is_bound};
}

}  // namespace

CellNumber cell_number(std::string_view text) {
    if (text.empty()) return {};
    // A fast path for small integers, since the largest tables hold pixels or counts.
    std::uint32_t digits = 0;
    const char* const start = text.data();
    const char* const end = start + text.size();
    if (text.size() < 6 && std::from_chars(start, end, digits).ptr == end)
        return {static_cast<double>(digits), static_cast<double>(digits)};
    const CellNumber number = bare_number(text);
    const auto letters = std::ranges::count_if(text, [](char c) { return (c | 32) >= 'a' && (c | 32) <= 'z'; });
    const bool has_digit =
        text.find_first_of("0123456789-") != std::string_view::npos || text.find(full_width) != std::string_view::npos;
    const bool clearly_text = text.size() > 60 || letters > 1 || !has_digit;
    return number.any() || clearly_text ? number : decorated_number(std::string(text));
}

bool marks_missing(std::string_view text) {
    static const std::set<std::string> marks = {
        "na",  "n/a", "n.a.",    "nan",     "-nan",  "null",  "nil",    "<na>",   "nat",     "\\n", "#n/a",
        "#na", "#nv", "#div/0!", "#value!", "#num!", "#ref!", "#null!", "#name?", "missing", "–",   "—"};
    return text.find_first_not_of("?*-._") == std::string_view::npos ||
           (text.size() < 8 && marks.contains(lower_case(text)));
}

bool is_sign(std::string_view text) {
    return !text.empty() && std::ranges::all_of(text, [](char c) { return c == '+' || c == '-' || c == '*'; });
}

bool looks_like_date(std::string_view text) {
    static const std::string month =
        "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\\.?";
    static const std::regex date(R"(^(\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}|\d{4}-(0\d|1[012])$|\d{1,2}:\d\d|\d{1,2}[-. ]+)" +
                                 month + R"(([-, ]+\d{2,4}|$)|)" + month + R"([- ]\d))");
    return text.size() < 60 && std::regex_search(lower_case(text), date);
}

}  // namespace descent
