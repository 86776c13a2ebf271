// The "results" of a study file: every finished run, as JSON.
#pragma once

#include "core/io/study_file.hpp"
#include "core/io/study_json.hpp"

namespace descent {

/// Sets the file's results, its shard and whether it is outdated. Throws InputError.
void read_results(const Json& json, StudyFile& file);

/// The JSON object, indented for its place in a study file. It also keeps the rows of `earlier` that the plan lacks.
std::string results_text(const Results& results, const Shard& shard, const RowStore* earlier);

}  // namespace descent
