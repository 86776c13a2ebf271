// The settings of data from files, and the request that they state.
#pragma once

#include "core/settings/setting.hpp"
#include "core/settings/setting_reader.hpp"
#include "core/tasks/data/data_options.hpp"

namespace descent {

/// The word for them among the choices of `inputs`.
inline const std::string inputs_from_files = "data";

std::vector<Setting> data_settings();
DataRequest read_data_request(const SettingReader& read);

}  // namespace descent
