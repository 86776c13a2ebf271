#include "core/tables/records.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <boost/spirit/home/x3.hpp>

#include "core/tables/table.hpp"

namespace descent {
namespace {

namespace x3 = boost::spirit::x3;

std::string_view without_blanks(std::string_view text) {
    while (!text.empty() && (text.front() == ' ' || text.front() == '\t')) text.remove_prefix(1);
    while (!text.empty() && (text.back() == ' ' || text.back() == '\t')) text.remove_suffix(1);
    return text;
}

}  // namespace

bool Records::next() {
    if (at_ >= text_.size()) return false;
    start_ = at_;
    fields_.clear();
    const char* place = text_.data() + at_;
    const char* const end = text_.data() + text_.size();
    const auto take = [&](const auto& grammar) { return x3::parse(place, end, grammar); };

    const auto padding = *(x3::lit(' ') | (separator_ == '\t' ? ' ' : '\t'));
    const auto separator = x3::lit(separator_) | (separator_ == ' ' ? '\t' : separator_);
    const auto line_end = x3::eol | x3::eoi;
    // R escapes a quote with a backslash.
    const auto closed = '"' >> &((separator | line_end) | (padding >> (separator | line_end)));
    const auto quoted = ('"' >> *(x3::lit("\"\"") | ~x3::char_('"')) >> closed) |
                        ('"' >> *(x3::lit("\\\"") | ~x3::char_('"')) >> closed);
    const auto ends_field = [mark = separator_, reference = separator_ == ' ' ? '\t' : separator_](char c) {
        return c == mark || c == reference || c == '\n' || c == '\r';
    };
    while (fields_.size() <= most_columns) {
        take(padding);
        if (separator_ == ' ' && take(line_end)) break;
        const char* const first = place;
        if (take(quoted)) {
            fields_.push_back(without_blanks({first + 1, static_cast<std::size_t>(place - first - 2)}));
            take(padding);
        } else {
            place = std::find_if(place, end, ends_field);
            fields_.push_back(without_blanks({first, static_cast<std::size_t>(place - first)}));
        }
        if (take(line_end)) break;
        if (separator_ != ' ') take(separator);
    }
    if (fields_.size() > most_columns) take(*(x3::char_ - x3::eol) >> line_end);
    at_ = place - text_.data();
    return true;
}

std::string field_text(std::string_view field) {
    std::string text(field);
    for (const char* escaped : {"\"\"", "\\\""}) boost::algorithm::replace_all(text, escaped, "\"");
    std::erase(text, '\r');
    std::ranges::replace(text, '\n', ' ');
    return text;
}

std::size_t line_at(std::string_view text, std::size_t offset) {
    const std::string_view before = text.substr(0, offset);
    return 1 + std::max(std::ranges::count(before, '\n'), std::ranges::count(before, '\r'));
}

std::optional<ArrayHeader> read_array_header(std::string_view text) {
    ArrayHeader header;
    const auto type =
        x3::lexeme['\'' >> *(~x3::char_('\''))[([&](auto& found) { header.type += x3::_attr(found); })] >> '\''];
    const auto order = x3::lit("False") | x3::lit("True")[([&](auto& /*found*/) { header.by_columns = true; })];
    const auto length =
        x3::ulong_long[([&](auto& found) { header.shape.push_back(x3::_attr(found)); })] >> -x3::lit('L');
    const auto entry = (x3::lit("'descr'") >> ':' >> type) | (x3::lit("'fortran_order'") >> ':' >> order) |
                       (x3::lit("'shape'") >> ':' >> '(' >> *(length >> -x3::lit(',')) >> ')');
    const char* place = text.data();
    if (!x3::phrase_parse(place, text.data() + text.size(), '{' >> *(entry >> -x3::lit(',')) >> '}' >> x3::eoi,
                          x3::lit(' ') | '\n'))
        return std::nullopt;
    return header;
}

}  // namespace descent
