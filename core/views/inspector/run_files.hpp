// Writes out one run in full, so that anyone can refit it.
#pragma once

#include <filesystem>

#include "core/study/study.hpp"

namespace descent {

/// Writes the run's data, weights and metrics into the folder. Each sweep must have a single value. Only files of an
/// earlier inspection are replaced. Throws InputError and FileError.
void write_inspection(const Study& study, int curve, int run, const std::filesystem::path& folder,
                      const std::filesystem::path& study_file = {});

}  // namespace descent
