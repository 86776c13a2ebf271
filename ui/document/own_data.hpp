// Makes a study of the data files that a user drops on the window.
#pragma once

#include <string>
#include <vector>

#include "core/study/study.hpp"

namespace descent {

/// Whether the name has the ending of a data file. Formats that cannot be read, such as .ods, count too, so that the
/// user is told to save them as CSV.
bool looksLikeData(const std::string& path);
/// Reads one table, or a file of inputs and a file of labels in either order, and returns a study of them. Throws
/// InputError and FileError.
Study studyOfData(std::vector<std::string> paths);

struct InputsAndLabels {
    std::string inputs;
    std::string labels;  ///< Empty if the inputs' file has the targets too.
};

/// Tells which of one or two files is which. For a file of images alone, it finds the labels beside it. It reads the
/// files, and throws InputError or FileError.
InputsAndLabels inputsAndLabels(std::vector<std::string> paths);

}  // namespace descent
