// Any bytes are either refused, or give a study that saves and reads back as the same work.
#include <cstdint>
#include <cstdlib>

#include "core/base/errors.hpp"
#include "core/io/study_file.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace descent;
    Study study;
    try {
        study = read_study(std::string(data, data + size)).study;
    } catch (const InputError&) {
        return 0;
    }
    const Study again = read_study(study_text(study)).study;
    if (!again.same_work(study) || again.view != study.view || again.labels().size() != study.curves.size())
        std::abort();
    return 0;
}
