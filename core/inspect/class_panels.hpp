// What a fit gets wrong on data with classes.
#pragma once

#include "core/inspect/refit.hpp"

namespace descent {

/// How often each class of the test rows is taken for each other.
Panel confusion_panel(const Refitted& run);

}  // namespace descent
