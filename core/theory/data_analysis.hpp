// What can be said about data before any fitting.
#pragma once

#include <string>

#include "core/tasks/problem.hpp"

namespace descent {

/// A sentence on its size and its task.
std::string data_words(const Problem& problem);
/// What `analyze` prints. Throws InputError or FileError.
std::string data_analysis_json(const Problem& problem);

}  // namespace descent
