// Makes a study of the data files that a user drops on the window.
#pragma once

#include <string>
#include <vector>

#include "core/study/study.hpp"

namespace descent {

/// Whether the name has the ending of a data file. Formats that cannot be read, such as .xlsx, count too, so that the
/// user is told to save them as CSV.
bool looksLikeData(const std::string& path);
/// Reads one table, or a file of inputs and a file of labels in either order, and returns a study of them. Throws
/// InputError and FileError.
Study studyOfData(std::vector<std::string> paths);

}  // namespace descent
