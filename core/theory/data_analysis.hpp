// What can be said about data before any fitting.
#pragma once

#include <string>

#include "core/tasks/problem.hpp"

namespace descent {

class Dataset;

/// The contents of the task's files. Null if it has no files, or if they are missing.
const Dataset* dataset_of(const Task& task);

/// A sentence on its size and its task.
std::string data_words(const Problem& problem);
/// What `analyze` prints. Throws InputError or FileError.
std::string data_analysis_json(const Problem& problem);

}  // namespace descent
