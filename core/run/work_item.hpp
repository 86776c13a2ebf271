// Fits one run of one group of a plan. The Runner's threads do this, and so do the workers of a web page.
#pragma once

#include <functional>

#include "core/run/plan.hpp"

namespace descent {

struct WorkOptions {
    double memory;  ///< The budget, in bytes.
    /// Whether someone sees the rows arrive. If not, they come in fewer and cheaper batches.
    bool watched = true;
    std::stop_token stop;
    /// Is called before each unit is fitted. If it returns false, the unit is skipped.
    std::function<bool(int unit)> wanted;
    std::function<void(int unit, Row row, double seconds)> deliver;
};

/// Throws Stopped.
void perform_item(const Plan& plan, const WorkItem& item, const WorkOptions& options);

}  // namespace descent
