// Reads data files, and keeps one copy of each in memory for all threads and fits, until the file changes on disk.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "core/tasks/data/data_options.hpp"

namespace descent {

class Dataset;

/// Both throw InputError or FileError, with the file's name.
std::shared_ptr<const Table> table_from(const std::string& path, const TextOptions& options);
std::shared_ptr<const Dataset> dataset_from(const DataOptions& options);
/// Returns the dataset if it is in memory already, and otherwise null. It never waits for a file to be read.
std::shared_ptr<const Dataset> dataset_if_held(const DataOptions& options);

/// Returns the first of the options' paths that does not exist, or an empty string if all do.
std::string missing_file(const DataOptions& options);
std::string file_name_of(const std::string& path);

struct FileReading {
    std::string name;
    /// How much of the file has been read, from 0 to 1.
    double share;
};
/// The file that some thread is reading just now.
std::optional<FileReading> file_being_read();

}  // namespace descent
