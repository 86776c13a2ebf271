// Some presets and lessons read a data set that only Debian has as a package.
#pragma once

#include <cstdlib>
#include <filesystem>

#include "core/study/study.hpp"

namespace descent {

/// Whether a test must pass over that study. `./dev test` forbids this wherever it has installed the data.
inline bool lacks_its_data(const Study& study) {
    const auto data = study.settings.find("data");
    return std::getenv("DESCENT_SKIP_NOTHING") == nullptr && data != study.settings.end() &&
           !value_text(data->second).empty() && !std::filesystem::exists(value_text(data->second));
}

}  // namespace descent
