// The functions of core/base/text/unicode.hpp that need tables. The browser has those, so the page need not carry
// ICU's.
#include <emscripten/val.h>

#include "core/base/text/unicode.hpp"

namespace descent {
namespace {

using emscripten::val;

const char* encoding_of(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xFE") || (bytes.size() > 1 && bytes[0] != 0 && bytes[1] == 0)) return "utf-16le";
    if (bytes.starts_with("\xFE\xFF") || (bytes.size() > 1 && bytes[0] == 0 && bytes[1] != 0)) return "utf-16be";
    return code_points(bytes).find(not_a_character) == std::u32string::npos ? nullptr : "windows-1252";
}

}  // namespace

std::string as_utf8(std::string_view bytes) {
    const char* encoding = encoding_of(bytes);
    if (encoding == nullptr) return std::string(bytes);
    val options = val::object();
    options.set("ignoreBOM", true);
    const val view(emscripten::typed_memory_view(bytes.size(), reinterpret_cast<const std::uint8_t*>(bytes.data())));
    return val::global("TextDecoder").new_(std::string(encoding), options).call<std::string>("decode", view);
}

// Going through the capitals makes ß and ss equal, as case folding does.
std::string folded(std::string_view utf8) {
    const val text = val::global("Object")(std::string(utf8));
    const val capitals = val::global("Object")(
        val::global("Object")(text.call<val>("normalize", std::string("NFKC"))).call<val>("toUpperCase"));
    return capitals.call<std::string>("toLowerCase");
}

}  // namespace descent
