// All that the program knows about files from earlier versions: what they meant, and which of their rows were wrong.
#pragma once

#include "core/quantities/row.hpp"
#include "core/study/study.hpp"

namespace descent {

/// Saved results record this number. Raise it whenever a change corrects a fit's numbers or changes the keys of its
/// rows, and add a rule to migrations.cpp that says which saved rows are affected.
constexpr int numerics_version = 3;

/// Gives a study that has just been read the settings that make it mean what it meant when it was saved. `version` is
/// the one that the file records, or empty. A study that was written by hand stays as it is.
void migrate_settings(Study& study, const std::string& version);

/// Today's key for the rows that were saved under `key` with that version of the numerics.
std::string migrated_key(std::string key, int numerics);
/// A row that was saved with that version of the numerics. If the version is old, the row is marked for checking.
Row migrated_row(Row row, int numerics);

/// The meaning of the bits of a row's extras, for files that do not list them.
std::vector<std::string> unnamed_extras();

}  // namespace descent
