// All that a user must be told about a study's results. The window, standard error and the caption give the same text.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/run/plan.hpp"

namespace descent {

struct Warning {
    /// A sentence that names the cause and, where there is one, the cure. It starts with its curve's label.
    std::string text;
    std::optional<int> curve;
    /// Whether a reader would be misled without it, so that it is printed on an exported figure too.
    bool for_readers = false;
    /// A switch of its curve that would cure it.
    std::string remedy;
};

/// The results may be partial or empty. It computes no theory, and is quick enough to run on every change.
std::vector<Warning> warnings(const Study& study, const Results& results);

/// The one for a shared setting that no curve reads.
std::string unread_everywhere(const Study& study, const std::string& key);

}  // namespace descent
