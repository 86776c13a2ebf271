// A figure's bytes, and the study stamped inside one, are either refused or read.
#include <boost/algorithm/hex.hpp>
#include <cstdint>

#include "core/base/errors.hpp"
#include "core/io/study_file.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string bytes(data, data + size);
    for (const std::string& figure :
         {"%PDF" + bytes, "\x89PNG\r\n\x1A\ndescent-lab-study:" + bytes,
          "<svg><desc>descent-lab-study:" + boost::algorithm::hex(bytes) + ":end</desc></svg>"}) {
        try {
            descent::read_study(figure);
        } catch (const descent::InputError&) {
            continue;
        }
    }
    return 0;
}
