// Converts between encodings, and between UTF-8 and code points, with ICU.
#pragma once

#include <string>
#include <string_view>

namespace descent {

/// Converts text to UTF-8 from UTF-8, UTF-16 in either byte order, or Windows-1252. A byte-order mark stays, as U+FEFF.
std::string as_utf8(std::string_view bytes);

/// What `code_points` gives for bytes that are not UTF-8.
constexpr char32_t not_a_character = 0xFFFFFFFF;

constexpr bool is_ascii_digit(char32_t code) {
    return code >= U'0' && code <= U'9';
}

constexpr bool is_ascii_letter(char32_t code) {
    return (code >= U'a' && code <= U'z') || (code >= U'A' && code <= U'Z');
}

std::u32string code_points(std::string_view utf8);
std::string as_utf8(char32_t code);
/// Returns the longest prefix that has at most this many bytes and does not split a character.
std::string_view whole_characters(std::string_view utf8, std::size_t bytes);

/// Returns a key that is equal for texts that differ only in letter case or in how their letters are composed
/// (Unicode's NFKC case folding).
std::string folded(std::string_view utf8);

}  // namespace descent
