// The settings that several models read. A model's own ones stand in its file.
#pragma once

#include "core/settings/setting.hpp"

namespace descent {

/// A curve's choice among these parts, of which the first is the default.
Setting part_choice(Setting named, const std::vector<Choice>& parts);
/// The first of the models is the default.
Setting model_choice(const std::vector<Choice>& models);
std::vector<Setting> shared_model_settings();
/// Read by every model that takes lists of values to choose from.
Setting tuning_choice();

}  // namespace descent
