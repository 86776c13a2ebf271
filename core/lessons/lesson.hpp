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
    /// The curves and their title stay hidden until the class has guessed.
    bool guess = false;
    std::string large;  ///< One of large_views(); if empty, the plot and the inspector share the room.
    int curve = 0;      ///< The one that the controls and the inspector start on.
    bool operator==(const LessonStep&) const = default;
};

const std::vector<Choice>& large_views();

struct Lesson {
    std::string title;
    std::string summary;
    std::vector<LessonStep> steps;
    /// What its last page lists.
    std::vector<std::string> learned;
    /// Both are off in a file that does not say, whose stars and dollar signs were meant as such.
    bool markdown = false;
    bool math = false;
    bool operator==(const Lesson&) const = default;
};

/// With the symbols of its mathematics drawn.
std::string plain_title(const Lesson& lesson);
/// With the step's title, unless it has its own.
Study shown_study(const Lesson& lesson, const LessonStep& step);

/// Throws InputError, which names the step.
Lesson read_lesson(std::string_view bytes);

/// For that file, from which the paths of its data then start. Every step has its whole study.
std::string lesson_text(const Lesson& lesson, const std::filesystem::path& file);

}  // namespace descent
