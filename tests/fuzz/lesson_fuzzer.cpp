// Any bytes are either refused, or give a lesson whose every study is valid.
#include <cstdint>

#include "core/base/errors.hpp"
#include "core/lessons/lesson.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace descent;
    Lesson lesson;
    try {
        lesson = read_lesson(std::string(data, data + size));
    } catch (const InputError&) {
        return 0;
    }
    for (const LessonStep& step : lesson.steps) step.study.validate();
    return 0;
}
