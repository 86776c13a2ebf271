// A caption that says how a figure was made.
#pragma once

#include "core/study/plan.hpp"

namespace descent {

/// States the settings, the summary, the number of runs, every failure, and any switch that helps a curve.
std::string caption(const Study& study, const Results& results);

/// The switches that use knowledge which a learner lacks, as sentences; empty if all are off.
std::vector<std::string> helping_switches(const Study& study);

/// How `before` differs from `after`, as "n = 50, noise = 0.1"; empty if in no setting.
std::string differences(const Study& before, const Study& after);

}  // namespace descent
