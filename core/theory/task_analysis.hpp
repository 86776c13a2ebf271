// What can be said before any fitting about a task without a truth, such as a data file.
#pragma once

#include <string>

#include "core/tasks/problem.hpp"

namespace descent {

/// Describes the task, as in "150 rows of 4 inputs, to predict the labels: 3 classes. Null risk 0.667."
std::string data_words(const Problem& problem);
/// What `analyze` prints for such a task. For a file it has the rows and columns too. Throws InputError or FileError.
std::string data_analysis_json(const Problem& problem);

}  // namespace descent
