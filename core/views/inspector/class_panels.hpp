// What a fit gets wrong: the confusion of classes, and the worst mistakes on images.
#pragma once

#include "core/views/inspector/refit.hpp"

namespace descent {

/// The names of the task's classes, cut short to fit a tick; none if its targets are numbers. Classes that no file
/// names are called −1 and +1 if there are two, and otherwise 0, 1, 2, ….
std::vector<std::string> class_names(const Task& task);

/// The confusion matrix: how often each class of the test set is predicted as each class.
Panel confusion_panel(const InspectedFit& run);

}  // namespace descent
