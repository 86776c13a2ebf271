// What files from earlier releases need in order to mean today what they meant then.
#pragma once

#include <string_view>

#include "core/quantities/row.hpp"
#include "core/study/study.hpp"

namespace descent {

/// For a study that has just been read. It changes only one that a release has saved.
void migrate_settings(Study& study);

/// Today's key for the rows that this version of the numerics saved under that one.
std::string migrated_key(std::string key, int numerics);

/// Why that saved row is wrong, completing "because"; empty if it is still right. The fit must apply.
std::string_view why_wrong(const FitSpec& spec, int run, const Row& row);

/// For a figure that shows wrong rows, because their data is missing and they cannot be computed again.
constexpr std::string_view old_protocol_warning =
    "These results come from the old data protocol, which scaled and centred with the test rows too, so their errors "
    "may be too low. With the data file they are computed again.";

}  // namespace descent
