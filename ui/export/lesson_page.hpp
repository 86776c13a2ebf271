// The web page of a lesson.
#pragma once

#include "ui/export/handout.hpp"

namespace descent {

/// Computes every step, and returns the HTML of a page that is to be saved as `path`.
std::string lessonPage(const Lesson& lesson, const HandoutOptions& options, const std::filesystem::path& path,
                       Runner& runner, const ReportProgress& progress);

}  // namespace descent
