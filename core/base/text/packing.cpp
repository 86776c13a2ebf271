#include "core/base/text/packing.hpp"

#include <zlib.h>

#include <boost/beast/core/detail/base64.hpp>
#include <new>

#include "core/base/errors.hpp"

namespace descent {
namespace {

namespace base64 = boost::beast::detail::base64;

const Bytef* zlib_bytes(std::string_view bytes) {
    return reinterpret_cast<const Bytef*>(bytes.data());
}

}  // namespace

std::string to_base64(std::string_view bytes) {
    std::string text(base64::encoded_size(bytes.size()), '\0');
    base64::encode(text.data(), bytes.data(), bytes.size());
    return text;
}

std::string from_base64(std::string_view text) {
    std::string bytes(text.size(), '\0');
    const auto [written, read] = base64::decode(bytes.data(), text.data(), text.size());
    if (text.find_first_not_of('=', read) != std::string_view::npos) throw InputError("it has an invalid character");
    bytes.resize(written);
    return bytes;
}

std::string deflated(std::string_view bytes) {
    uLongf size = compressBound(static_cast<uLong>(bytes.size()));
    std::string stream(size, '\0');
    if (compress(reinterpret_cast<Bytef*>(stream.data()), &size, zlib_bytes(bytes), static_cast<uLong>(bytes.size())) !=
        Z_OK)
        throw std::bad_alloc{};
    stream.resize(size);
    return stream;
}

std::string inflated(std::string_view stream, std::size_t most) {
    auto size = static_cast<uLongf>(most);
    std::string bytes(most, '\0');
    if (uncompress(reinterpret_cast<Bytef*>(bytes.data()), &size, zlib_bytes(stream),
                   static_cast<uLong>(stream.size())) != Z_OK)
        throw InputError("it is damaged or cut short");
    bytes.resize(size);
    return bytes;
}

std::string big_endian(std::uint32_t number) {
    return {static_cast<char>(number >> 24U), static_cast<char>(number >> 16U), static_cast<char>(number >> 8U),
            static_cast<char>(number)};
}

std::string png_chunk(std::string_view kind, std::string_view contents) {
    const std::string chunk = std::string(kind).append(contents);
    return big_endian(static_cast<std::uint32_t>(contents.size())) + chunk +
           big_endian(static_cast<std::uint32_t>(crc32(0, zlib_bytes(chunk), static_cast<uInt>(chunk.size()))));
}

}  // namespace descent
