#include "core/base/text/csv.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <string_view>

namespace descent {

std::string csv_text(const std::string& text, char separator) {
    const std::size_t first = text.find_first_not_of(" \n");
    const bool formula =
        first != std::string::npos && std::string_view("=+-@\t\r").find(text[first]) != std::string_view::npos;
    std::string plain = formula ? "'" + text : text;
    if (plain.find_first_of(std::string("\";\t\r\n") + separator) == std::string::npos) return plain;
    return '"' + boost::algorithm::replace_all_copy(plain, "\"", "\"\"") + '"';
}

}  // namespace descent
