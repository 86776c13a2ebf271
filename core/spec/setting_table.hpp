// All settings, gathered from the problem and the models.
#pragma once

#include "core/settings/setting.hpp"

namespace descent {

/// The keys of saved results list settings in this order, so two that were released must never change places.
const std::vector<Setting>& settings();

/// The position in `settings()` of one of its entries.
std::size_t setting_index(const Setting& setting);

/// Throws InputError, which suggests the nearest key.
const Setting& setting_named(std::string_view key);

}  // namespace descent
