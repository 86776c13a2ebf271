// Reads and writes study files, with or without results.
#pragma once

#include <filesystem>

#include "core/run/results.hpp"

namespace descent {

struct StudyFile {
    Study study;
    /// Null if there are none, or if they are outdated.
    std::shared_ptr<const RowStore> results;
    /// The file has results, from a version of the numerics that this one does not know.
    bool outdated = false;
    Shard shard;
    std::size_t fingerprint = 0;  ///< Of the bytes that it was read from.
};

/// Tells, within one process, whether a file has changed.
std::size_t fingerprint_of(std::string_view bytes);

/// Takes JSON, or a PNG, SVG or PDF that carries a study. Throws InputError.
StudyFile read_study(std::string_view bytes);
/// Throws FileError too; the messages name the file.
StudyFile load_study(const std::filesystem::path& path);

/// The rows of both stores. Either may be null.
std::shared_ptr<const RowStore> joined_rows(const RowStore* first, const RowStore* second);

std::string study_text(const Study& study);
/// The same with the results that have arrived. Rows in `earlier` that are not part of the plan are kept too.
std::string study_text(const Study& study, const Results& results, const Shard& shard = {},
                       const RowStore* earlier = nullptr);

/// A rough lower bound on the bytes that this shard's finished results take in a file.
double least_saved_bytes(const Plan& plan, const Shard& shard);

/// Any whole number that 64 bits hold. Throws InputError.
std::uint64_t read_seed(const std::string& text);

}  // namespace descent
