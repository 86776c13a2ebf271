// The settings that several models read. Those of a single model are in that model's file.
#pragma once

#include <cmath>

#include "core/settings/setting.hpp"

namespace descent {

/// Completes a setting whose value is the key of one of these parts. The first part is the default.
Setting part_choice(Setting named, const std::vector<Choice>& parts, Setting::Group group = Setting::Group::curve);
std::vector<Setting> shared_model_settings();
/// Read by every model that takes lists of values to choose from.
Setting tuning_choice();

/// What the setting `degree_decay` multiplies a feature of that degree by.
inline double degree_factor(double degree, double decay) {
    return std::pow(degree + 1, -decay);
}

}  // namespace descent
