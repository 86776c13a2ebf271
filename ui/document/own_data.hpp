// From files that somebody drops on the window to a study of them.
#pragma once

#include <string>
#include <vector>

#include "core/study/study.hpp"

namespace descent {

/// By its name. That includes workbooks and the like, which are then told to come as CSV.
bool looksLikeData(const std::string& path);
/// One file, or data and labels in either order. It reads them. Throws InputError and FileError.
Study studyOfData(std::vector<std::string> paths);

}  // namespace descent
