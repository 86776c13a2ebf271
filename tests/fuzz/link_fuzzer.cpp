// Any link to a web page is either refused, or gives a state whose studies are valid and that has a link of its own.
#include <cstdint>
#include <cstdlib>

#include "core/base/errors.hpp"
#include "core/base/text/packing.hpp"
#include "core/io/study_file.hpp"
#include "core/web/page_contents.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace descent;
    static const PageContents contents{.steps = {{.start = {.study = read_study(R"({"format": 1})").study}}}};
    const std::string bytes(data, data + size);
    // Few random links unpack, so the bytes are also tried as what a link holds.
    for (const std::string& link : {bytes, to_base64(deflated(bytes))}) {
        PageState state;
        try {
            state = state_of_link(link, contents);
        } catch (const InputError&) {
            continue;
        }
        state.steps.at(state.step).study.validate();
        if (state_of_link(link_to(state, contents), contents).steps.at(0).curve != state.steps[0].curve) std::abort();
    }
    return 0;
}
