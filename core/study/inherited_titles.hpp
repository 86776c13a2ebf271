// A title and a description that were written for another study, such as a preset, stay only while they are true.
#pragma once

#include "core/study/study.hpp"

namespace descent {

/// Whether the study still shows all that the original does, so that words about that hold for it.
bool shows_all_of(const Study& study, const Study& original);

/// After an edit: removes the original's words if they have become untrue, and brings them back if they are true again.
/// What the user wrote, or removed, is left alone.
void follow_words(Study& edited, const Study& before, const Study& original);

}  // namespace descent
