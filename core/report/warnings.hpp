// All that a user must be told about a study's results. The window, standard error and the caption give the same text.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/run/results.hpp"

namespace descent {

struct Warning {
    /// A sentence that gives the cause and, if there is one, the remedy. If it is about one curve, it starts with that
    /// curve's label.
    std::string text;
    std::optional<int> curve;
    /// Whether a reader would be misled without it, so that it is printed on an exported figure too.
    bool for_readers = false;
    /// The key of a flag that would remove the cause if it were turned on for that curve; empty if there is none.
    std::string remedy;
};

/// The results may be partial or empty. It computes no theory, and is quick enough to run on every change.
std::vector<Warning> warnings(const Study& study, const Results& results);

/// The text of the warning about a shared setting that no curve reads.
std::string unread_everywhere(const Study& study, const std::string& key);

}  // namespace descent
