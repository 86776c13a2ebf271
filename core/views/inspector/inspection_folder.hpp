// The folder that `inspect` writes to. The user names only the folder, so no file of theirs in it may be touched.
#pragma once

#include <filesystem>
#include <map>

#include "core/base/text/json.hpp"
#include "core/study/study.hpp"

namespace descent {

/// summary.json lists each table of an inspection with its hash. A later inspection replaces or removes only the files
/// that still match that list.
class InspectionFolder {
public:
    /// Creates the folder. Throws InputError if it holds a file that an inspection would replace but did not write, and
    /// FileError.
    InspectionFolder(std::filesystem::path folder, const Study& study, const std::filesystem::path& study_file);

    /// Writes the tables, whose keys are their file names, and summary.json. An earlier inspection's tables are
    /// removed, so that none is mistaken for a new one.
    void write(const std::map<std::string, std::string>& tables, Json summary) const;

private:
    void require_only_own_files() const;

    std::filesystem::path folder_;
};

}  // namespace descent
