// The web page of one study.
#pragma once

#include "ui/export/figure_files.hpp"
#include "ui/export/web_page.hpp"

namespace descent {

/// Returns the HTML of a page that is to be saved as `path`. The program opens it as the study too.
std::string studyPage(const Exported& given, const std::filesystem::path& path, const ReportProgress& progress);

}  // namespace descent
