// Text and gzip, under each way to overrule a guess.
#include <cstdint>

#include "tests/fuzz/fuzzed_table.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace descent;
    expect_sound_or_refused(
        std::string(data, data + size),
        {.text = {static_cast<TextOptions::Header>(size % 3), static_cast<TextOptions::Decimal>(size / 3 % 3)}});
    return 0;
}
