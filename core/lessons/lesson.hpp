// A lesson: a few steps, each a text, a study, and the controls that matter.
#pragma once

#include <filesystem>
#include "core/study/study.hpp"

namespace descent {

constexpr std::size_t most_lesson_steps = 100;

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
    /// Whether the curves and their title stay hidden until the class has guessed.
    bool guess = false;
    std::string large;  ///< One of large_views; if empty, the plot and the inspector share the room.
    int curve = 0;      ///< The curve that the controls and the inspector start on.
    bool operator==(const LessonStep&) const = default;
};

inline const std::vector<Choice> large_views = {{"plot", "the plot", "The curves, without the inspector."},
                                                {"inspector", "the inspector", "One fit, without the curves."},
                                                {"truth", "the drawing pad", "The truth, to be drawn by hand."}};

struct Lesson {
    std::string title;
    std::string summary;
    std::vector<LessonStep> steps;
    /// What its last page lists.
    std::vector<std::string> learned;
    /// Both are off if the file does not give them, so that its stars and dollar signs are shown as typed.
    bool markdown = false;
    bool math = false;
    bool operator==(const Lesson&) const = default;
};

/// The title as plain text, with its TeX turned into symbols.
std::string plain_title(const Lesson& lesson);
/// The step's study. If that has no title, it gets the step's.
Study shown_study(const Lesson& lesson, const LessonStep& step);

/// Throws InputError, which names the step.
Lesson read_lesson(std::string_view bytes);

/// The lesson as JSON, to be saved as `file`. Paths of data are relative to that file, and every step has its whole
/// study.
std::string lesson_text(const Lesson& lesson, const std::filesystem::path& file);

}  // namespace descent
