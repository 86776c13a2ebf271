// Bytes in the forms that links, web pages and PNG files need.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace descent {

std::string to_base64(std::string_view bytes);
/// Throws InputError.
std::string from_base64(std::string_view text);

/// The bytes as a zlib stream.
std::string deflated(std::string_view bytes);
/// Throws InputError if the stream is damaged, or holds more than `most` bytes.
std::string inflated(std::string_view stream, std::size_t most);

constexpr std::string_view png_signature = "\x89PNG\r\n\x1A\n";
std::string big_endian(std::uint32_t number);
/// A chunk of a PNG file, with its length and its checksum.
std::string png_chunk(std::string_view kind, std::string_view contents);

}  // namespace descent
