// A lesson: a few steps, each a text, a study, and the controls that matter.
#pragma once

#include "core/study/study.hpp"

namespace descent {

struct LessonStep {
    std::string title;
    std::string text;
    std::string equation;
    std::string diagram;  ///< A diagram's key, or empty.
    std::string predict;
    std::string attempt;  ///< What to try.
    std::string answer;
    std::vector<std::string> controls;
    std::string inspector;  ///< The tab to show; if empty, the inspector is hidden.
    Study study;
};

struct Lesson {
    std::string title;
    std::string summary;
    std::vector<LessonStep> steps;
};

/// Throws InputError, which names the step.
Lesson read_lesson(std::string_view bytes);

}  // namespace descent
