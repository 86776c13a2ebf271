#include "core/base/text/unicode.hpp"

#include <unicode/utf8.h>

#include <array>
#include <cstdint>

namespace descent {

std::u32string code_points(std::string_view utf8) {
    const auto* units = reinterpret_cast<const std::uint8_t*>(utf8.data());
    const auto size = static_cast<std::int32_t>(utf8.size());
    std::u32string out;
    for (std::int32_t at = 0; at < size;) {
        UChar32 code = 0;
        U8_NEXT(units, at, size, code);  // NOLINT(bugprone-inc-dec-in-conditions): ICU's macro.
        out += code < 0 ? not_a_character : static_cast<char32_t>(code);
    }
    return out;
}

std::string as_utf8(char32_t code) {
    std::array<std::uint8_t, U8_MAX_LENGTH> units{};
    std::size_t size = 0;
    U8_APPEND_UNSAFE(units, size, code);
    return {reinterpret_cast<const char*>(units.data()), size};
}

std::string_view whole_characters(std::string_view utf8, std::size_t bytes) {
    if (utf8.size() <= bytes) return utf8;
    while (bytes > 0 && U8_IS_TRAIL(utf8[bytes])) --bytes;
    return utf8.substr(0, bytes);
}

}  // namespace descent
