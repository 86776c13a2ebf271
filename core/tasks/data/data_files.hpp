// Reads data files, and holds each once, whatever the number of threads and fits, until it changes on disk.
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
/// Null unless it is held already. It never waits.
std::shared_ptr<const Dataset> dataset_if_held(const DataOptions& options);

/// The first of its files that does not exist; empty if all do.
std::string missing_file(const DataOptions& options);
std::string file_name_of(const std::string& path);

struct FileReading {
    std::string name;
    double share;
};
/// The file that some thread is reading just now.
std::optional<FileReading> file_being_read();

}  // namespace descent
