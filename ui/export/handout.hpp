// Writes a lesson as a handout: a PDF, or one web page that computes.
#pragma once

#include <filesystem>

#include "core/lessons/lesson.hpp"
#include "core/run/runner.hpp"
#include "ui/document/background_task.hpp"
#include "ui/export/web_page.hpp"

namespace descent {

/// If the answers are withheld, a step whose curve is to be guessed shows bare axes and no title.
enum class Answers { given, withheld };

struct HandoutOptions {
    Answers answers = Answers::given;
    PageData data = PageData::left_out;
};

/// Computes every step, and writes PDF or HTML according to the path's ending. Throws FileError, or InputError with the
/// number of the faulty step.
void writeHandout(const Lesson& lesson, const HandoutOptions& options, const std::filesystem::path& path,
                  Runner& runner, const ReportProgress& progress);

}  // namespace descent
