// Any text can be marked, set and written for every output, and never yields a command that reads a file.
#include <cstdint>
#include <cstdlib>

#include "core/base/text/maths.hpp"
#include "core/plot/scripts/scripts.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace descent;
    const std::string marked = mark_maths(std::string(data, data + size)).text;
    const Measure measure = [](const std::string& text, const Type& type) {
        return 0.5 * type.size * static_cast<double>(text.size());
    };
    if (set_block(marked, {}, 200, 3, measure).lines.size() > 3 ||
        tex_text(marked).find("\\input") != std::string::npos ||
        as_html(as_plain(marked)).find('<') != std::string::npos)
        std::abort();
    return 0;
}
