// Workbooks and .npz files. The input is their files with a | between them, so that a mutation need not mend a
// checksum.
#include <boost/algorithm/string/split.hpp>
#include <cstdint>

#include "core/tables/readers.hpp"
#include "core/tables/zip_archive.hpp"
#include "tests/fuzz/fuzzed_table.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace descent;
    std::vector<std::string> parts;
    boost::algorithm::split(parts, std::string(data, data + size), [](char letter) { return letter == '|'; });
    parts.resize(5);
    expect_sound_or_refused(zipped({{workbook_part, parts[0]},
                                    {"xl/_rels/workbook.xml.rels", parts[1]},
                                    {"xl/1", parts[2]},
                                    {"xl/2", parts[3]},
                                    {"xl/3", parts[4]}}),
                            {});
    expect_sound_or_refused(zipped({{"x_train.npy", parts[0]}, {"y_train.npy", parts[1]}}), {});
    return 0;
}
