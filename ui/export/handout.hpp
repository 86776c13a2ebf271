// A lesson as a handout: on paper, or as one web page whose figures move.
#pragma once

#include <filesystem>

#include "core/lessons/lesson.hpp"
#include "core/run/runner.hpp"
#include "ui/document/background_task.hpp"

namespace descent {

/// Without the answers, a step that is to be guessed has bare axes and no title.
enum class Answers { given, withheld };

/// As PDF or HTML, by the path's ending. Computes every step. Throws InputError, which names the step, and FileError.
void writeHandout(const Lesson& lesson, Answers answers, const std::filesystem::path& path, Runner& runner,
                  const ReportProgress& progress);

}  // namespace descent
