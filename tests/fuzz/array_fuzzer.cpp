// .npy and IDX. The input is a header, a zero byte and values, so that a mutation need not mend a length.
#include <cstdint>

#include "tests/fuzz/fuzzed_table.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace descent;
    const std::string bytes(data, data + size);
    const std::size_t length = std::min<std::size_t>(bytes.find('\0'), 255);
    const DataOptions options{.target = "1"};
    expect_sound_or_refused(std::string("\x93NUMPY\x01\x00", 8) + static_cast<char>(length) + '\0' +
                                std::string(bytes).erase(std::min(length, size), 1),
                            options);
    expect_sound_or_refused("\x93NUMPY" + bytes, options);
    expect_sound_or_refused(std::string(2, '\0') + bytes, options);
    return 0;
}
