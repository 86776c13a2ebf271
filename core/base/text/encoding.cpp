// The functions of unicode.hpp that need ICU's tables. A web page takes them from the browser instead.
#include "core/base/text/unicode.hpp"

#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>
#include <unicode/utf8.h>

#include <unicode/bytestream.h>
#include <unicode/normalizer2.h>
#include <algorithm>
#include <array>
#include <memory>

#include "core/base/errors.hpp"

namespace descent {

namespace {

// Returns the name of the text's encoding. ICU's detector is trusted only for UTF-16 and UTF-8. It tells legacy code
// pages apart by letter statistics, and its best guess for English in UTF-8 with one accent is Latin-1.
std::string encoding_of(std::string_view bytes) {
    constexpr int no_evidence = 10;  // ICU has this much confidence that any bytes at all are UTF-16.
    // The first few bytes show the byte order best: further on, a line of U+2500 characters reads as % signs in the
    // other order. For UTF-8, leading ASCII is skipped. Saved results and tables are mostly ASCII, which tells the
    // detector nothing and costs 30 ms a megabyte.
    const std::size_t ascii_length =
        std::ranges::find_if(bytes, [](char byte) { return !U8_IS_SINGLE(byte); }) - bytes.begin();
    const std::array<std::pair<std::string_view, std::string_view>, 3> checks = {
        {{"UTF-16", bytes.substr(0, 4)},
         {"UTF-16", bytes.substr(0, 32)},
         {"UTF-8",
          bytes.substr(ascii_length < bytes.size() ? ascii_length : 0, ascii_length < bytes.size() ? 1 << 16 : 4)}}};
    UErrorCode status = U_ZERO_ERROR;
    const std::unique_ptr<UCharsetDetector, void (*)(UCharsetDetector*)> detector(ucsdet_open(&status), ucsdet_close);
    for (const auto& [family, evidence] : checks) {
        ucsdet_setText(detector.get(), evidence.data(), static_cast<std::int32_t>(evidence.size()), &status);
        std::int32_t count = 0;
        const UCharsetMatch** best_first = ucsdet_detectAll(detector.get(), &count, &status);
        for (std::int32_t k = 0; k < count; ++k) {
            std::string name = ucsdet_getName(best_first[k], &status);
            if (name.starts_with(family) && ucsdet_getConfidence(best_first[k], &status) > no_evidence) return name;
        }
        status = U_ZERO_ERROR;  // ICU reports finding nothing as an error.
    }
    return "windows-1252";
}

}  // namespace

std::string as_utf8(std::string_view bytes) {
    if (bytes.empty()) return {};
    const std::string encoding = encoding_of(bytes);
    std::string text(bytes.size(), '\0');
    for (;;) {
        UErrorCode status = U_ZERO_ERROR;
        text.resize(ucnv_convert("UTF-8", encoding.c_str(), text.data(), static_cast<std::int32_t>(text.size()),
                                 bytes.data(), static_cast<std::int32_t>(bytes.size()), &status));
        if (U_SUCCESS(status) != 0) return text;
        if (status != U_BUFFER_OVERFLOW_ERROR) throw InputError("the text cannot be read as " + encoding);
    }
}

std::string folded(std::string_view utf8) {
    UErrorCode status = U_ZERO_ERROR;
    std::string out;
    icu::StringByteSink<std::string> sink(&out);
    icu::Normalizer2::getNFKCCasefoldInstance(status)->normalizeUTF8(
        0, {utf8.data(), static_cast<std::int32_t>(utf8.size())}, sink, nullptr, status);
    return out;
}

}  // namespace descent
