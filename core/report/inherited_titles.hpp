// A title and a description that were written for another study, such as a preset, stay only while they are true.
#pragma once

#include "core/study/study.hpp"

namespace descent {

/// Whether the study still shows all that the original does, so that the original's title and description hold for it.
bool shows_all_of(const Study& study, const Study& original);

/// Call this after an edit. It removes the original's title and description if they have become untrue, and restores
/// them if they are true again. Text that the user wrote or removed is left alone.
void update_inherited_title(Study& edited, const Study& before, const Study& original);

}  // namespace descent
