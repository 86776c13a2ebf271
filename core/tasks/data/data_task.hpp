// Access to the files behind a task. It is only for code whose job is those files, such as saving their hashes.
#pragma once

#include "core/tasks/data/data_options.hpp"
#include "core/tasks/task.hpp"

namespace descent {

class Dataset;

/// Code that wants to know what kind of task it has asks the Task itself: for its classes, its truth or its rows.
class DataFiles {
public:
    virtual ~DataFiles() = default;

    [[nodiscard]] virtual const DataRequest& request() const = 0;
    /// Reads the files if that has not been done. Null if they are missing, and only saved results can be shown.
    [[nodiscard]] virtual const Dataset* dataset() const = 0;
};

/// Null unless the task reads files.
inline const DataFiles* files_of(const Task& task) {
    return dynamic_cast<const DataFiles*>(&task);
}

/// The contents of the task's files. Null if it has no files, or if they are missing.
inline const Dataset* dataset_of(const Task& task) {
    return files_of(task) != nullptr ? files_of(task)->dataset() : nullptr;
}

}  // namespace descent
