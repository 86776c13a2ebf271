// The long lists from which the user picks a sweep, a quantity or a model. Each is in groups, and says which of its
// entries do not apply to the study.
#pragma once

#include "core/study/study.hpp"

namespace descent {

/// The settings that can be swept, and an entry with an empty key, which stands for no sweep.
std::vector<Choice> sweep_choices(const Study& study);

/// What a plot can show. If `shared`, only the quantities that can share a plot with another.
std::vector<Choice> quantity_choices(const Study& study, bool shared = false);

/// The models for that curve, or for a new curve if there is none with that index.
std::vector<Choice> model_choices(const Study& study, std::size_t curve);

/// Whether a fit with these settings can have a value of that quantity. The task must be ready.
bool can_measure(const Quantity& quantity, const Resolved& values);

}  // namespace descent
