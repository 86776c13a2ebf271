// What a fit gets wrong on data with classes.
#pragma once

#include "core/views/inspector/refit.hpp"

namespace descent {

/// Short enough for a tick. The source must be data.
std::vector<std::string> class_names(const Task& task);
/// An axis with one tick for each name, at 0, 1, 2, ….
Axis named_axis(const std::string& label, std::vector<std::string> names);

/// How often each class of the test rows is taken for each other.
Panel confusion_panel(const InspectedFit& run);

}  // namespace descent
